#include "car/views/portrait.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "io/memory_tree.hpp"
#include "lap/sketch/lap_writer.hpp"
#include "lap/views/lap.hpp"
#include "scene/sketch/writers.hpp"
#include "scene/views/silhouette.hpp"

namespace scrutineer::views {
namespace {

Portrait portrait_of_files(io::MemoryTree::Files files) {
  files.emplace("data/lods.ini", "[LOD_0]\nFILE=a.kn5\n[LOD_1]\nFILE=b.kn5\n");
  const engine::Place place{.tree = std::make_shared<io::MemoryTree>(std::move(files)), .name = "kart"};
  const model::Car car(std::make_shared<model::CarFolder>(place, engine::OpenOptions()));
  return *portrait_of(car, {.lod_triangles = {100, 50}, .collider_triangles = 60});
}

/// One triangle, a metre wide and high.
sketch::Node wedge(float length, bool active = true) {
  return {.kind = sketch::Node::Kind::mesh,
          .name = "WEDGE",
          .active = active,
          .mesh = {.vertices = {{{0, 0, 0}}, {{1, 1, 0}}, {{0, 0, length}}}, .indices = {0, 1, 2}}};
}

std::string model_of(std::vector<sketch::Node> parts) {
  return sketch::write_kn5(
      {.root = {.name = "root", .children = {{.name = "BODY", .children = std::move(parts)}}}});
}

double rightmost(const std::vector<Portrait::Line>& lines) {
  double x = 0;
  for (const Portrait::Line& line : lines) x = std::max(x, std::ranges::max(line, {}, &Portrait::Point::x).x);
  return x;
}

TEST(Silhouette, OutlinesAFrameAndItsHoleWithFewPoints) {
  std::vector<FlatTriangle> tiles;
  for (int tile = 0; tile < 9; ++tile) {
    const int row = tile / 3;
    const Portrait::Point at{static_cast<double>(tile % 3), static_cast<double>(row)};
    if (tile == 4) continue;
    tiles.push_back({{at, {at.x + 1, at.y}, {at.x + 1, at.y + 1}}});
    tiles.push_back({{at, {at.x, at.y + 1}, {at.x + 1, at.y + 1}}});
  }
  const std::vector<Portrait::Line> outlines = silhouette(tiles);
  ASSERT_EQ(outlines.size(), 2);
  EXPECT_EQ(outlines[0].size(), 5);
  EXPECT_NEAR(rightmost({outlines[0]}), 3, 0.02);
  EXPECT_NEAR(rightmost({outlines[1]}), 2, 0.02);
}

TEST(LapTraces, AreThinnedButKeepASpike) {
  sketch::LapWriter writer(0);
  constexpr int samples = 10'000;
  for (int at = 0; at < samples; ++at)
    writer.samples.push_back({3, static_cast<float>(at) / samples, at == 5001 ? 250.0F : 100.0F, 1, 0});
  writer.samples[7].speed = NAN;
  const std::string bytes = writer.bytes();
  io::MemorySource source(bytes);
  const Portrait::Lap lap = lap_traces(model::Lap(source));
  ASSERT_EQ(lap.traces.size(), 4);
  const Portrait::Line& speed = lap.traces[0].line;
  EXPECT_LE(speed.size(), 1600);
  EXPECT_TRUE(std::ranges::all_of(speed, [](const Portrait::Point& point) { return point.y >= 100; }));
  const Portrait::Point top = std::ranges::max(speed, {}, &Portrait::Point::y);
  EXPECT_EQ(top.y, 250);
  EXPECT_NEAR(top.x / lap.length, 0.5, 0.001);
}

TEST(Silhouette, IsEmptyForNothingOrAPoint) {
  EXPECT_TRUE(silhouette({}).empty());
  EXPECT_TRUE(silhouette({FlatTriangle{}}).empty());
}

TEST(Portrait, DrawsTheVisibleBodyAndTheCollidersOpenEdges) {
  const Portrait portrait = portrait_of_files(
      {{"a.kn5", model_of({wedge(4), wedge(9, false), wedge(900)})}, {"collider.kn5", model_of({wedge(3)})}});
  ASSERT_EQ(portrait.views.size(), 3);
  EXPECT_NEAR(rightmost(portrait.views[0].body), 4, 0.03);
  EXPECT_EQ(rightmost(portrait.views[0].collider), 3);
  EXPECT_EQ(portrait.views[0].open_edges.size(), 3);
  EXPECT_EQ(portrait.views[0].ground, 0);
  EXPECT_FALSE(portrait.views[1].ground);
  EXPECT_NEAR(rightmost(portrait.views[2].body), 1, 0.01);
  EXPECT_EQ(portrait.models[0].nodes[4].depth, 2);
  EXPECT_EQ(portrait.measures[0].amount, 3);
  EXPECT_EQ(portrait.measures[0].budget, 100);
}

TEST(Portrait, PutsThePhysicsInTheModelsFrame) {
  const Portrait portrait = portrait_of_files(
      {{"data/car.ini",
        "[BASIC]\nGRAPHICS_OFFSET=0,-0.5,0.25\n[GRAPHICS]\nDRIVEREYES=0.5,1,0\n[FUELTANK]\nPOSITION=0,0,-"
        "1\n"},
       {"data/colliders.ini",
        "[COLLIDER_0]\nCENTRE=0,-0.25,0\nSIZE=1,0.25,3\n[COLLIDER_1]\nCENTRE=0,1e30,0\nSIZE=1,1,1\n"},
       {"data/suspensions.ini", "[BASIC]\nWHEELBASE=2\nCG_LOCATION=0.25\n[FRONT]\nTRACK=1.5\nBASEY=-0.25\n"},
       {"data/tyres.ini", "[FRONT]\nRADIUS=0.25\nWIDTH=0.25\n"}});
  using Kind = Portrait::Part::Kind;
  using Corner = std::array<float, 3>;
  std::vector<std::pair<Kind, Corner>> corners;
  corners.reserve(portrait.physics.size());
  for (const Portrait::Part& part : portrait.physics) corners.emplace_back(part.kind, part.place.high);
  EXPECT_EQ(corners, (std::vector<std::pair<Kind, Corner>>{{Kind::floor_box, {0.5, 0.375, 1.25}},
                                                           {Kind::wheel, {0.875, 0.5, 1.5}},
                                                           {Kind::wheel, {-0.625, 0.5, 1.5}},
                                                           {Kind::fuel_tank, {0, 0.5, -1.25}},
                                                           {Kind::eyes, {0.5, 1, 0}},
                                                           {Kind::centre_of_mass, {0, 0.5, -0.25}}}));
  EXPECT_EQ(portrait.views.size(), 3);
}

TEST(Portrait, TakesOnlyNamesFromAProtectedModel) {
  const Portrait portrait = portrait_of_files(
      {{"a.kn5", sketch::with_protection_footer(model_of({wedge(9)}))}, {"b.kn5", model_of({wedge(4)})}});
  EXPECT_EQ(portrait.models[0].nodes[2].name, "WEDGE");
  EXPECT_EQ(portrait.models[0].nodes[2].triangles, 0);
  EXPECT_FALSE(portrait.models[0].nodes[2].place);
  EXPECT_EQ(portrait.models[1].nodes[2].place.value_or(Portrait::Box()).high[2], 4);
  ASSERT_EQ(portrait.measures.size(), 1);
  EXPECT_EQ(portrait.measures[0].label, "LOD B");
  EXPECT_NEAR(rightmost(portrait.views.at(0).body), 4, 0.03);
}

TEST(Portrait, LeavesOutWhatIsDamaged) {
  const Portrait portrait = portrait_of_files({{"a.kn5", "sc6969"}, {"ui/ui_car.json", "{"}});
  EXPECT_TRUE(portrait.models.empty() && portrait.views.empty() && portrait.launcher_power.empty());
}

TEST(Portrait, BoostsPowerUpToTheWastegateAndEndsAtTheLimiter) {
  const Portrait portrait =
      portrait_of_files({{"data/engine.ini",
                          "[HEADER]\nPOWER_CURVE=power.lut\n[ENGINE_DATA]\nLIMITER=7121\n"
                          "[TURBO_0]\nMAX_BOOST=1\nWASTEGATE=0.5\nREFERENCE_RPM=7121\nGAMMA=2\n"},
                         {"data/power.lut", "0|100\n9000|100\n"},
                         {"ui/ui_car.json", R"({"powerCurve": [["0", "0"], [7000, 170]]})"}});
  ASSERT_FALSE(portrait.engine_power.empty());
  EXPECT_NEAR(portrait.unboosted_power.back().y, 100, 0.01);
  EXPECT_NEAR(portrait.engine_power.back().y, 150, 0.01);
  const auto spooling = std::ranges::find(portrait.engine_power, 3000, &Portrait::Point::x);
  ASSERT_NE(spooling, portrait.engine_power.end());
  EXPECT_NEAR(spooling->y, 49.61, 0.01);
  EXPECT_EQ(portrait.launcher_power.at(1).y, 170);
}

}  // namespace
}  // namespace scrutineer::views
