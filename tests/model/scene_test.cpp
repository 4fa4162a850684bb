#include "scene/model/scene.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "io/memory_tree.hpp"
#include "support/models.hpp"
#include "support/read_error.hpp"

namespace scrutineer::model {
namespace {

using formats::Point;
using testing::null_node;
using testing::triangle_node;

class Scenes : public ::testing::Test {
 protected:
  Scene scene_of(std::vector<sketch::Node> nodes) const {
    return {file, testing::read_bytes(formats::read_kn5, write_kn5(testing::model_of(std::move(nodes))),
                                      formats::Geometry::keep)};
  }

  const io::MemoryTree tree{{}};
  const File file{tree, "car.kn5", "car.kn5"};
};

TEST_F(Scenes, LinkNodesAndSumTriangles) {
  const Scene scene = scene_of(
      {null_node("A", {null_node("B", {triangle_node("C")}), triangle_node("D")}), triangle_node("E")});
  const Node& a = scene.nodes.at(1);
  EXPECT_EQ(a.descendants.size(), 3);
  EXPECT_EQ(a.children(), (std::vector{&scene.nodes.at(2), &scene.nodes.at(4)}));
  EXPECT_EQ(a.triangles, 2);
  EXPECT_EQ(scene.nodes[3].path(), "A/B/C");
  EXPECT_EQ(scene.nodes[0].path(), "FBX: car.fbx");
  EXPECT_EQ(scene.materials.at(0).meshes.size(), 3);
}

TEST_F(Scenes, ApplyTheChildsTransformBeforeTheParents) {
  sketch::Node turned = null_node("TURNED", {null_node("AHEAD", {triangle_node("MESH")}, {0, 0, 2})});
  turned.local.cells = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 0, 0, 1};
  const Scene scene = scene_of({turned});
  EXPECT_EQ(scene.nodes.at(2).world.row(3), (Point{12, 0, 0}));
  EXPECT_EQ(scene.nodes[0].bounds().low, (Point{12, 0, -1}));
  EXPECT_EQ(scene.nodes[0].bounds().high, (Point{15, 2, 0}));
}

TEST_F(Scenes, OrderASeriesOfMeshesByNumber) {
  const Scene scene =
      scene_of({triangle_node("LED_10"), triangle_node("LED_2"), null_node("LED_1"), triangle_node("BODY")});
  ASSERT_EQ(scene.series().size(), 1);
  EXPECT_EQ(scene.series()[0].prefix, "LED_");
  EXPECT_EQ(scene.series()[0].members, (std::vector{&scene.nodes[2], &scene.nodes[1]}));
}

TEST_F(Scenes, SurviveBadIndicesAndCorners) {
  sketch::Node node = triangle_node("HULL");
  node.mesh.material = 4000;
  node.mesh.vertices.push_back({{NAN, 0, 0}});
  node.mesh.indices = {0, 1, 2, 0, 1, 3, 0, 1, 900, 0};
  const Scene scene = scene_of({node});
  EXPECT_EQ(scene.nodes.at(1).material, nullptr);
  EXPECT_EQ(world_triangles(scene).size(), 1);
}

/// Faces outward, with a volume of 1/6.
std::vector<Triangle> tetrahedron(float corner_x = 0) {
  const Point o{corner_x, 0, 0};
  const Point x{corner_x + 1, 0, 0};
  const Point y{corner_x, 1, 0};
  const Point z{corner_x, 0, 1};
  return {{o, y, x}, {o, x, z}, {o, z, y}, {x, y, z}};
}

TEST(Surface, HasASignedVolume) {
  std::vector<Triangle> triangles = tetrahedron();
  EXPECT_TRUE(measure_surface(triangles).open_edges.empty());
  EXPECT_NEAR(measure_surface(triangles).volume, 1.0 / 6, 1e-6);
  for (Triangle& triangle : triangles) std::swap(triangle[0], triangle[1]);
  EXPECT_NEAR(measure_surface(triangles).volume, -1.0 / 6, 1e-6);
}

TEST(Surface, HasOpenEdgesAroundAHole) {
  std::vector<Triangle> triangles = tetrahedron();
  triangles.back() = {triangles[0][0], triangles[0][0], triangles[0][1]};
  EXPECT_EQ(measure_surface(triangles).open_edges.size(), 3);
  EXPECT_EQ(measure_surface(triangles).degenerate_triangles, 1);
}

TEST(Surface, WeldsNearCornersWhereverTheyLieButNotAGapOfAMillimetre) {
  for (int step = 0; step < 20; ++step) {
    std::vector<Triangle> triangles = tetrahedron(static_cast<float>(step) * 1e-5F);
    triangles[1][0][0] += 4e-5F;
    EXPECT_TRUE(measure_surface(triangles).open_edges.empty()) << step;
    triangles[1][0][0] += 1e-3F;
    EXPECT_EQ(measure_surface(triangles).open_edges.size(), 4) << step;
  }
}

}  // namespace
}  // namespace scrutineer::model
