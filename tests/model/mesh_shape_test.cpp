#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/memory_tree.hpp"
#include "scene/model/round_part.hpp"
#include "scene/model/shape.hpp"
#include "scene/sketch/shapes.hpp"
#include "support/models.hpp"
#include "support/read_error.hpp"

namespace scrutineer::model {
namespace {

class MeshShapes : public ::testing::Test {
 protected:
  /// The first mesh is node 2.
  Scene placed(const sketch::Mesh& mesh, const sketch::Frame& frame = {}, size_t copies = 1) const {
    const sketch::Node part{.kind = sketch::Node::Kind::mesh, .name = "PART", .mesh = mesh};
    const sketch::Node null{
        .name = "NULL", .local = sketch::to_matrix(frame), .children = std::vector(copies, part)};
    return {file, testing::read_bytes(formats::read_kn5, write_kn5(testing::model_of({null})),
                                      formats::Geometry::measure)};
  }

  formats::Kn5Mesh measured(const sketch::Mesh& mesh) const { return placed(mesh).read.meshes.at(0); }

  const io::MemoryTree tree{{}};
  const File file{tree, "car.kn5", "car.kn5"};
};

TEST_F(MeshShapes, ABoxIsClosedThoughItsFacesShareNoVertex) {
  sketch::Mesh box = sketch::box({1, 2, 3});
  for (sketch::Vertex& vertex : box.vertices) vertex.position[2] += 100;
  const formats::Kn5Mesh mesh = measured(box);
  EXPECT_TRUE(mesh.closed);
  EXPECT_NEAR(mesh.volume, 6, 1e-5);
  EXPECT_NEAR(mesh.spread.area, 22, 1e-5);
  EXPECT_NEAR(mesh.spread.centre[2], 100, 1e-4);
  // Two faces of 6 at x = 0.5, and 10 spread evenly from -0.5 to 0.5.
  EXPECT_NEAR(mesh.spread.covariance[0][0], (12 * 0.25 + 10 / 12.0) / 22, 1e-6);
  EXPECT_EQ(mesh.backward_triangles, 0);
  EXPECT_EQ(mesh.uv_bounds.high, (formats::Point{1, 1, 0}));
}

TEST_F(MeshShapes, TurnedInsideOutItsVolumeIsNegative) {
  sketch::Mesh box = sketch::box({1, 2, 3});
  std::ranges::reverse(box.indices);
  EXPECT_NEAR(measured(box).volume, -6, 1e-5);
  EXPECT_EQ(measured(box).backward_triangles, 12);
}

TEST_F(MeshShapes, OneMissingOrFlippedTriangleOpensIt) {
  sketch::Mesh box = sketch::box({1, 2, 3});
  std::swap(box.indices[0], box.indices[1]);
  EXPECT_FALSE(measured(box).closed);
  EXPECT_EQ(measured(box).backward_triangles, 1);
  box.indices.erase(box.indices.begin(), box.indices.begin() + 3);
  EXPECT_FALSE(measured(box).closed);
}

TEST_F(MeshShapes, AMeshOfSeveralPiecesIsMeasuredWhole) {
  const formats::Kn5Mesh mesh = measured(sketch::hull({2, 3, 2}, 24'000));
  EXPECT_TRUE(mesh.closed);
  EXPECT_NEAR(mesh.volume, std::numbers::pi, 1e-3);  // Two cones of radius 1 and height 1.5.
}

TEST_F(MeshShapes, DamageIsCountedAndSpoilsNoOtherFigure) {
  sketch::Mesh box = sketch::box({1, 2, 3});
  box.vertices[0].position[0] = NAN;
  box.vertices[1].uv[0] = INFINITY;
  box.vertices[2].normal = {};
  box.vertices[3].normal[1] = NAN;
  const formats::Kn5Mesh mesh = measured(box);
  EXPECT_EQ(mesh.non_finite_vertices, 1);
  EXPECT_EQ(mesh.non_finite_uvs, 1);
  EXPECT_EQ(mesh.unusable_normals, 2);
  EXPECT_EQ(mesh.uv_bounds.high[0], 1);
  EXPECT_FALSE(mesh.closed);
  box = sketch::box({1, 2, 3});
  box.indices.back() = 24;
  EXPECT_EQ(measured(box).spread.area, 0);
}

TEST_F(MeshShapes, AThinDiscLeansByItsTilt) {
  const auto half = static_cast<float>(88 * std::numbers::pi / 360);
  const Scene scene =
      placed(sketch::hull({0.6F, 0.001F, 0.6F}, 64),
             {.rotation = {0, 0, std::sin(half), std::cos(half)}, .translation = {1, 0.3F, 0.004F}});
  const RoundPart part = round_part(scene.nodes.at(2)).value_or(RoundPart());
  EXPECT_TRUE(part.is_flat);
  EXPECT_NEAR(part.diameter, 0.6, 1e-5);
  EXPECT_NEAR(std::abs(part.axis[1]), std::sin(2 * std::numbers::pi / 180), 1e-4);
  EXPECT_NEAR(part.lean({1, 0, 0}), 2, 0.01);
  EXPECT_NEAR(part.distance_from({0, 0.297F, 0}, {1, 0, 0}), 0.005, 1e-5);
}

TEST_F(MeshShapes, NeitherABrickNorACubeIsRound) {
  EXPECT_FALSE(round_part(placed(sketch::box({1, 2, 3})).nodes.at(2)));
  EXPECT_FALSE(round_part(placed(sketch::box({1, 1, 1})).nodes.at(2)));
}

TEST_F(MeshShapes, TheTopLineFollowsASlope) {
  const Scene scene = placed(sketch::hull({2, 2, 4}, 8), {.translation = {0, 1, 0.5F}});
  // From a height of 2 at z = 0.5 down to 1 at z = 2.5.
  EXPECT_NEAR(top_at(scene, 1.5).value_or(0), 1.5, 0.04);
  EXPECT_FALSE(top_at(scene, 2.6));
  EXPECT_FALSE(top_at(scene, 1e30));
}

TEST_F(MeshShapes, OnlyMeshesWoundBothWaysMakeAModelScrambled) {
  sketch::Mesh box = sketch::box({1, 2, 3});
  std::ranges::reverse(box.indices);
  EXPECT_FALSE(placed(box, {}, 4).scrambled);
  std::reverse(box.indices.begin(), box.indices.begin() + 18);
  EXPECT_TRUE(placed(box, {}, 4).scrambled);
}

}  // namespace
}  // namespace scrutineer::model
