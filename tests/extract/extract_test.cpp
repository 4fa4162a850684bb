#include "evo/extract/extract.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "asset/sketch/protobuf_writer.hpp"
#include "core/text.hpp"
#include "evo/sketch/evo_files.hpp"
#include "host/disk.hpp"
#include "support/places.hpp"
#include "support/read_error.hpp"
#include "support/temp_folder.hpp"

namespace scrutineer::extract {
namespace {

using namespace scrutineer::sketch;
using namespace scrutineer::testing;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Extract : public ::testing::Test {
 protected:
  Result run(const std::string& overrides = "") {
    Result result = extract_package(host::file_system(),
                                    {folder.write("content.kspkg", package.bytes()), folder.path("out"),
                                     overrides.empty() ? "" : folder.write("layouts.csv", overrides)});
    for (const io::NewFile& file : result.files) host::write_file(file.path, file.bytes);
    return result;
  }

  std::string refusal(const std::string& overrides = "") {
    return refusal_of([&] { run(overrides); });
  }

  /// Without white space.
  std::string json(const std::string& name) const {
    std::string text = folder.read("out/" + name);
    std::erase_if(text, is_blank);
    return text;
  }

  static std::vector<std::string> slugs(const Result& result) {
    std::vector<std::string> found(result.layouts.size());
    std::transform(result.layouts.begin(), result.layouts.end(), found.begin(),
                   [](const auto& l) { return l.slug; });
    return found;
  }

  void add_layout(const std::string& track, const std::string& layout) {
    package.add(evo_ideal_line_path(track, layout), evo_spline(evo_oval(500)));
  }

  TempFolder folder;
  KspkgWriter package = evo_game();
};

TEST_F(Extract, WritesEveryFileAndThenChangesNothing) {
  const Result result = run();
  EXPECT_FALSE(result.failed());
  EXPECT_EQ(folder.read("out/tracks.csv"),
            "id,name,variant,commonTrackName,setupFolder\n0,Hill Park,GP,hill-park,hill_park\n");
  EXPECT_EQ(folder.read("out/cars.csv"), "id,model,name,class\n0,roadster,Roadster S,Unknown\n");
  EXPECT_THAT(folder.read("out/tracks/hill-park-centerline.csv"), StartsWith("x,z\n0,0\n2,0\n"));
  EXPECT_EQ(folder.read("out/tracks/hill-park-raceline.csv"),
            folder.read("out/tracks/hill-park-centerline.csv"));
  EXPECT_THAT(
      json("tracks/hill-park-boundaries.json"),
      AllOf(
          StartsWith(
              R"({"source":"ac-evo-extracted","aligned":true,"nodeCount":1000,"leftEdge":[{"x":0.000,"z":-4.000})"),
          HasSubstr(R"("rightEdge":[{"x":0.000,"z":7.000})")));
  EXPECT_THAT(
      json("tracks/meta/hill-park-indy.json"),
      AllOf(StartsWith(R"({"name":"HillParkIndy","sectors":{"s1End":0.333)"),
            HasSubstr(R"("direction":"right","numbers":[2])"), HasSubstr(R"("games":{"ac-evo":{"sectors")")));
  EXPECT_THAT(folder.read("out/tracks/hill-park.svg"), HasSubstr(">2</text>"));
  EXPECT_THAT(json("setup-ranges.json"),
              HasSubstr(R"("brakeBias":{"min":50,"max":65,"step":0.2},"brakePressure":null)"));
  EXPECT_THAT(summary(result),
              AllOf(HasSubstr("hill-park         1000    1998 m     2000 m    -0.1%  OK "),
                    HasSubstr("no row for hill-park-indy\n13 files written, 0 unchanged\n")));

  folder.write("out/tracks/meta/hill-park.json", "curated");
  EXPECT_THAT(summary(run()), HasSubstr("0 files written, 13 unchanged"));
  EXPECT_EQ(folder.read("out/tracks/meta/hill-park.json"), "curated");
}

TEST_F(Extract, AppendsToARosterInItsOwnManner) {
  const std::string cars = "\xEF\xBB\xBFName;id;model;notes\r\n\"Old; one\";57;old;kept\r\n;;;";
  const std::string tracks =
      "id,name,variant,commonTrackName\n3,HILL PARK,GP,hp\n4,Hill Park,Indy,hp-short\n";
  folder.write("out/cars.csv", cars);
  folder.write("out/tracks.csv", tracks);
  EXPECT_THAT(slugs(run()), ElementsAre("hp", "hp-short"));
  EXPECT_EQ(folder.read("out/cars.csv"), cars + "\r\nRoadster S;58;roadster;\r\n");
  EXPECT_EQ(folder.read("out/tracks.csv"), tracks);
}

TEST_F(Extract, FindsTheSlugsOfARealRoster) {
  const auto roster = shared_path("lap-and-evo/roster/tracks.csv");
  if (!roster) GTEST_SKIP() << "The shared test data is not beside the checkout.";
  folder.write("out/tracks.csv", host::read_named_file(*roster));
  package = {};
  package.add("system/tracks.table", evo_track_row("Circuit de Spa Francorchamps", "spa") +
                                         evo_track_row("Nurburgring", "nurburgring"));
  add_layout("spa", "layout_gp");
  add_layout("redbull_ring", "layout_gp");
  for (const char* id : {"layout_24h", "layout_gp_strecke", "layout_sprint"}) add_layout("nurburgring", id);
  for (const char* id : {"layout_fosters", "layout_international"}) add_layout("oulton_park", id);
  const Result result = run();
  EXPECT_THAT(result.added_tracks, IsEmpty());
  ASSERT_THAT(slugs(result), ElementsAre("nordschleife", "nurburgring", "nurburgring-sprint", "oulton-park",
                                         "oulton-park-fosters", "spa", "spielberg"));
  EXPECT_EQ(result.layouts[0].source, "nurburgring/layout_24h");
}

TEST_F(Extract, KeepsHostileNamesOutOfPathsAndFormulas) {
  package = {};
  package.add("system/tracks.table", evo_track_row("=HYPERLINK(\"x\")", "..") + evo_track_row("+1\n2", "con"))
      .add("system/cars.table", evo_car_row("ks_@a", "-2,=3"));
  add_layout("..", "c:x");
  add_layout("con", "a_b");
  add_layout("con", "a-b");
  add_layout("con", "a.b");
  const Result result = run();
  EXPECT_THAT(slugs(result),
              ElementsAre("con-track", "con-track-a-b", "con-track-a-b-2", StartsWith("track-")));
  EXPECT_THAT(folder.read("out/tracks.csv"),
              AllOf(HasSubstr("\n0,\"'=HYPERLINK(\"\"x\"\")\",GP,"), HasSubstr("\n1,'+1\\x0A2,GP,")));
  EXPECT_THAT(folder.read("out/cars.csv"), HasSubstr("\n0,'@a,\"'-2,=3\",Unknown\n"));
  EXPECT_THAT(run().files, IsEmpty());
}

TEST_F(Extract, TakesSlugsAndLengthsFromTheOverrides) {
  const Result result = run("folder;layout;slug;length\nhill_park;Layout_Indy;hill-park;1100,5\n");
  ASSERT_THAT(slugs(result), ElementsAre("hill-park", "hill-park-gp"));
  EXPECT_EQ(result.layouts[0].reference_length, 1100.5);
  EXPECT_THAT(summary(result), HasSubstr("-9.3%  CHECK"));
  EXPECT_TRUE(result.failed());
}

TEST_F(Extract, RefusesBadOverridesBeforeWriting) {
  const std::string header = "folder,layout,slug,length\n";
  EXPECT_THAT(refusal(header + "hill_park,layout_indi,a"), HasSubstr("Did you mean hill_park/layout_indy?"));
  EXPECT_THAT(refusal(header + "hill_park,layout_gp,../a"),
              HasSubstr(":2: the slug \"../a\" cannot be a file name"));
  EXPECT_THAT(refusal(header + "hill_park,layout_gp,,\"1,944\""), HasSubstr("no thousands separator"));
  EXPECT_THAT(refusal(header + "hill_park,layout_gp,a\nhill_park,layout_indy,A"),
              HasSubstr("2 and 3 give the same slug"));
  EXPECT_THAT(refusal("folder,layout,slug,lenght\n"), HasSubstr("Did you mean length?"));
  EXPECT_FALSE(folder.has("out"));
}

TEST_F(Extract, WritesNothingWhenATableOrAnOutputIsDamaged) {
  folder.write("out/setup-ranges.json", "{\"a\":");
  EXPECT_THAT(refusal(), HasSubstr("setup-ranges.json cannot be read: it is not JSON"));
  folder.write("out/cars.csv", "id,model,name\nx,a,b\n");
  EXPECT_THAT(refusal(), HasSubstr("the id on line 2 is \"x\""));
  --package.record("system/cars.table").size;
  EXPECT_THAT(
      refusal(),
      HasSubstr("system\\cars.table cannot be read: it ends in the middle of a protobuf field (at byte 0)"));
  EXPECT_FALSE(folder.has("out/tracks.csv"));
}

TEST_F(Extract, LeavesTheOutputOfADamagedEntryWhole) {
  run();
  package.record(evo_ideal_line_path("hill_park", "layout_gp")).size = 100;
  --package.record("content/cars/ks_roadster/data/setup/limits.carsetuplimits").size;
  package.add(evo_ideal_line_path("hill_park", "nan"), evo_spline({{NAN, 0}}))
      .add(evo_ideal_line_path("hill_park", "stub"), evo_spline({{0, 0}}));
  const Result result = run();
  EXPECT_THAT(result.errors, ElementsAre(HasSubstr("layout_gp"), HasSubstr("1 non-finite point"),
                                         HasSubstr("carsetuplimits")));
  EXPECT_THAT(result.skipped, ElementsAre(HasSubstr("has 1 point, and a layout needs 20")));
  EXPECT_THAT(result.files, IsEmpty());
  EXPECT_TRUE(result.failed());
}

TEST_F(Extract, AddsAModToWhatIsThere) {
  run();
  package = evo_car_mod();
  package.add("content/cars/my_car/a.carsetuplimits",
              pb_bytes(1, pb_bytes(3, evo_limit(1, 0, 100, 1, false))) +
                  pb_bytes(4, evo_limit(2, -4, 0, 0.1F)) + pb_bytes(7, evo_limit(1, 10, 10, 1)));
  EXPECT_THAT(run().added_cars, ElementsAre("My Car"));
  const std::string ranges = json("setup-ranges.json");
  EXPECT_THAT(ranges, StartsWith(R"({"roadster":)"));
  EXPECT_THAT(
      ranges.substr(ranges.find("my_car")),
      AllOf(HasSubstr(R"("brakeBias":null)"), HasSubstr(R"("frontCamber":{"min":-4,"max":0,"step":0.1})"),
            HasSubstr(R"("fuel":null)")));
}

}  // namespace
}  // namespace scrutineer::extract
