#include "evo/extract/corners.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "evo/formats/csv.hpp"
#include "evo/sketch/evo_files.hpp"
#include "host/disk.hpp"
#include "support/places.hpp"

namespace scrutineer::extract {
namespace {

using sketch::evo_oval;
using sketch::EvoPoint;

formats::EvoSplineFile spline_of(const std::vector<EvoPoint>& points) {
  return formats::read_evo_spline(sketch::evo_spline(points, false));
}

std::string directions(const std::vector<EvoPoint>& points) {
  std::string text;
  for (const Corner& corner : find_corners(Outline(spline_of(points)))) text += corner.right ? 'R' : 'L';
  return text;
}

TEST(Corners, FollowTheWayRound) {
  std::vector<EvoPoint> points = evo_oval(2000);
  EXPECT_EQ(directions(points), "RR");
  std::reverse(points.begin(), points.end());
  EXPECT_EQ(directions(points), "LL");
  points.resize(1000 / 2);
  EXPECT_EQ(directions(points), "L");
}

TEST(Corners, AcrossTheStartLineCountOnce) {
  std::vector<EvoPoint> points = evo_oval(2000);
  std::rotate(points.begin(), points.begin() + 240, points.end());
  EXPECT_EQ(directions(points), "RR");
}

TEST(Corners, AreNotFoundInDegenerateLines) {
  EXPECT_EQ(directions(std::vector<EvoPoint>(30)), "");
  EXPECT_EQ(directions({{0, 0}, {3e38F, 0}}), "");
  EXPECT_THAT(segments_of({}, 0), ::testing::ElementsAre(::testing::FieldsAre(0, 1, 0, false)));
}

TEST(Segments, PadCornersAndCoverTheLap) {
  using ::testing::FieldsAre;
  EXPECT_THAT(segments_of({{400, 420, 450, true}, {550, 600, 919, false}}, 1000),
              ::testing::ElementsAre(FieldsAre(0, 0.25, 0, false), FieldsAre(0.25, 0.5, 1, true),
                                     FieldsAre(0.5, 1, 2, false)));
}

TEST(Edges, AreSixMetresAwayWithoutWidths) {
  const formats::EvoSplineFile spline = spline_of({{0, 0}, {0, 50}, {0, 50}, {0, 100}});
  const Edges edges = find_edges(spline, Outline(spline));
  EXPECT_FALSE(edges.real);
  EXPECT_THAT(edges.left.at(2), ::testing::FieldsAre(6, 50));
  EXPECT_THAT(edges.right.at(2), ::testing::FieldsAre(-6, 50));
}

TEST(Corners, OfRealCircuitsTurnTheRightWay) {
  for (const auto& [circuit, expected] : {std::pair{"Austin", "LRLRLRLRLLLLRLRLL"},
                                          {"BrandsHatch", "RRLLLRRRRLR"},
                                          {"Monza", "RLRRLRRRLRLR"},
                                          {"Spa", "RLRLRRLRRLLRLRRRRLLRL"},
                                          {"Spielberg", "RLRRLLRRR"},
                                          {"Suzuka", "RLRLRLRRRLRLLRLR"}}) {
    const auto path = testing::shared_path(std::string("lap-and-evo/centerlines/") + circuit + ".csv");
    if (!path) GTEST_SKIP() << "The shared test data is not beside the checkout.";
    std::vector<EvoPoint> points;
    for (const formats::CsvRow& row : formats::read_csv(host::read_named_file(*path), {"y_m"}).rows) {
      // The maps have x east and y north. With y up and x east, north is -z.
      points.push_back({std::stof(row.cells.at(0)), -std::stof(row.cells.at(1))});
    }
    EXPECT_EQ(directions(points), expected) << circuit;
  }
}

}  // namespace
}  // namespace scrutineer::extract
