#include "car/facts/mesh_facts.hpp"

#include "car/facts/types.hpp"
#include "scene/model/round_part.hpp"

namespace scrutineer::expr {

using facts::MeshShape;
using model::RoundPart;

namespace {

std::optional<formats::Box> unless_empty(const formats::Box& box) {
  return box.empty() ? std::nullopt : std::optional(box);
}

double determinant(const formats::Matrix& matrix) {
  return formats::dot(matrix.row(0), formats::cross(matrix.row(1), matrix.row(2)));
}

}  // namespace

template <>
const ObjectType& object_type<RoundPart>() {
  static const ObjectType type{
      .name = "round_part",
      .doc = "A mesh whose area lies evenly about one axis, such as a tyre, a rim or a steering wheel.",
      .fields =
          {
              field("centre", "Of its area.", [](const RoundPart& part) { return part.centre; }),
              field("axis", "Where its axis points, one way or the other.",
                    [](const RoundPart& part) { return part.axis; }),
              field("diameter", "In metres.", [](const RoundPart& part) { return part.diameter; }),
              field("flat", "It is a disc or a ring, and not a rod.",
                    [](const RoundPart& part) { return part.is_flat; }),
              field("lean",
                    "Degrees by which its surface slopes against the car's X axis. A tyre reads about three "
                    "quarters of its tilt.",
                    [](const RoundPart& part) {
                      return part.lean({1, 0, 0});
                    }),
              field("lean_from", "Likewise against the X axis of that node.",
                    [](const RoundPart& part, const model::Node& pivot) {
                      return part.lean(pivot.world.row(0));
                    }),
              field("off_axis", "Metres from the X axis of that node to its middle.",
                    [](const RoundPart& part, const model::Node& pivot) {
                      return part.distance_from(pivot.world.row(3), pivot.world.row(0));
                    }),
          },
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<MeshShape>() {
  static const ObjectType type{
      .name = "shape",
      .doc = "What a mesh looks like. It is measured while the model is read, so it costs nothing to ask.",
      .fields =
          {
              field("closed", "It has no hole, and all its faces point the same way, in or out.",
                    [](const MeshShape& shape) { return shape.node->mesh->closed; }),
              field("volume",
                    "Of a closed mesh as it is stored, before any null scales it; negative when the faces "
                    "point inward.",
                    [](const MeshShape& shape) {
                      return shape.node->mesh->closed ? std::optional(shape.node->mesh->volume)
                                                      : std::nullopt;
                    }),
              field("area", "Of its triangles, as stored.",
                    [](const MeshShape& shape) { return shape.node->mesh->spread.area; }),
              field("stored_bounds", "Around its vertices, before any null moves them.",
                    [](const MeshShape& shape) { return unless_empty(shape.node->mesh->bounds); }),
              field("mirrored", "The nulls above it mirror it, by a negative scale.",
                    [](const MeshShape& shape) { return determinant(shape.node->world) < 0; }),
              field("backward_triangles", "Those that are wound against the normals of their corners.",
                    [](const MeshShape& shape) { return shape.node->mesh->backward_triangles; }),
              field("unusable_normals", "Vertices whose normal has no length, or is not a number.",
                    [](const MeshShape& shape) { return shape.node->mesh->unusable_normals; }),
              field("uv_bounds", "Around its texture coordinates, with U as x and V as y.",
                    [](const MeshShape& shape) { return unless_empty(shape.node->mesh->uv_bounds); }),
              field("non_finite_uvs", "Vertices whose texture coordinates are not numbers.",
                    [](const MeshShape& shape) { return shape.node->mesh->non_finite_uvs; }),
              field("round_part", "Absent unless it is round about one axis.",
                    [](const MeshShape& shape) { return model::round_part(*shape.node); }),
          },
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
