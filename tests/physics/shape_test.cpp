#include "scene/model/shape.hpp"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "physics/edited_car.hpp"
#include "scene/sketch/shapes.hpp"
#include "scene/sketch/writers.hpp"

namespace scrutineer::model {
namespace {

using sketch::Node;
using testing::EditedCar;

Node mesh_node(sketch::Mesh mesh) {
  return {.kind = Node::Kind::mesh, .name = "PART", .mesh = std::move(mesh)};
}

std::string model_of(std::vector<Node> meshes, const formats::Matrix& transform = {}) {
  return sketch::write_kn5(
      {.materials = {{.name = "GL", .shader = "GL"}},
       .root = {.name = "root",
                .children = {{.name = "BODY", .local = transform, .children = std::move(meshes)}}}});
}

/// 4 m long on a floor at 0.2 m, with its top sloping from one end to the other.
sketch::Mesh wedge(float tail_height, float nose_height) {
  sketch::Mesh mesh = sketch::box({1.6F, 1, 4});
  for (sketch::Vertex& vertex : mesh.vertices) {
    const float top = vertex.position[2] > 0 ? nose_height : tail_height;
    vertex.position[1] = vertex.position[1] > 0 ? top : 0.2F;
  }
  return mesh;
}

std::vector<std::string> messages_of(const EditedCar& car, const std::string& rule) {
  std::vector<std::string> messages;
  for (const Finding& finding : testing::check_car(testing::place_of(car.files)).findings) {
    if (finding.rule->id == rule) messages.push_back(finding.message);
  }
  return messages;
}

TEST(Shape, MeasuresTheSurfaceOfAModelWhoseVerticesWereNotKept) {
  sketch::Mesh holed = sketch::box({1, 2, 3});
  holed.indices.resize(holed.indices.size() - 3);
  const auto car = EditedCar().add("coupe.kn5", model_of({mesh_node(holed)})).open();
  const Scene& scene = *car->lods().front().value;
  ASSERT_FALSE(scene.has_geometry());
  EXPECT_EQ(scene.surface().open_edges.size(), 3);
  EXPECT_EQ(scene.surface().bounds.high[2], 1.5);
}

TEST(Shape, MeasuresATyreHoweverFarItIsTurned) {
  constexpr float half_root = 0.70710678F;
  const formats::Matrix turn{
      {1, 0, 0, 0, 0, half_root, half_root, 0, 0, -half_root, half_root, 0, 0, 0.3F, 1, 1}};
  const auto car =
      EditedCar().add("coupe.kn5", model_of({mesh_node(sketch::box({0.2F, 0.6F, 0.6F}))}, turn)).open();
  const Disc disc = outer_disc(car->lods().front().value->nodes[0]).value_or(Disc());
  EXPECT_NEAR(disc.radius, 0.3, 1e-6);
  EXPECT_NEAR(disc.centre[2], 1, 1e-6);
}

TEST(Shape, TakesNoRimForTheTyre) {
  const std::string pieces =
      model_of({mesh_node(sketch::box({0.2F, 0.4F, 0.4F})), mesh_node(sketch::box({0.2F, 0.6F, 0.3F})),
                mesh_node(sketch::box({0.2F, 0.3F, 0.6F}))});
  const auto car = EditedCar().add("coupe.kn5", pieces).open();
  EXPECT_FALSE(outer_disc(car->lods().front().value->nodes[0]));
}

TEST(Shape, LeavesHiddenAndParkedPartsOutOfTheBody) {
  Node hidden = mesh_node(sketch::box({9, 9, 9}));
  hidden.active = false;
  const std::string model = model_of({mesh_node(wedge(1, 1)), hidden, mesh_node(sketch::box({1, 1, 200}))});
  const auto car = EditedCar().add("coupe.kn5", model).open();
  EXPECT_EQ(visible_bounds(*car->lods().front().value).high[2], 2);
}

TEST(Shape, FindsAColliderThatFacesBackwardsByItsOutline) {
  EditedCar car = EditedCar().add("coupe_lod_b.kn5", model_of({mesh_node(wedge(1.2F, 0.6F))}));
  car.add("collider.kn5", model_of({mesh_node(wedge(0.6F, 1.2F))}));
  // The tops cross in the middle and are 0.6 m apart at the ends.
  EXPECT_THAT(messages_of(car, "collider/turned"),
              ::testing::ElementsAre(::testing::HasSubstr("faces backwards: its outline is 0.3 m off")));
  car.add("coupe_lod_b.kn5", model_of({mesh_node(wedge(0.6F, 1.2F))}));
  EXPECT_THAT(messages_of(car, "collider/turned"), ::testing::IsEmpty())
      << "a pickup's nose is the higher end";
}

}  // namespace
}  // namespace scrutineer::model
