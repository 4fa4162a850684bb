#include "scene/sketch/shapes.hpp"

#include <cmath>
#include <numbers>

namespace scrutineer::sketch {
namespace {

void add_triangle(Mesh& mesh, size_t a, size_t b, size_t c) {
  for (const size_t index : {a, b, c}) mesh.indices.push_back(static_cast<uint16_t>(index));
}

void add_face(Mesh& mesh, const formats::Point& size, size_t axis, float side) {
  const size_t across = (axis + 1) % 3;
  const size_t along = (axis + 2) % 3;
  const size_t first = mesh.vertices.size();
  for (const std::array<float, 2> uv : {std::array<float, 2>{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    Vertex vertex{.normal = {}, .uv = uv, .tangent = {}};
    vertex.normal[axis] = side;
    vertex.tangent[across] = side;
    vertex.position[axis] = side * size[axis] / 2;
    vertex.position[across] = side * (uv[0] - 0.5F) * size[across];
    vertex.position[along] = (uv[1] - 0.5F) * size[along];
    mesh.vertices.push_back(vertex);
  }
  add_triangle(mesh, first, first + 1, first + 2);
  add_triangle(mesh, first, first + 2, first + 3);
}

}  // namespace

Mesh box(const formats::Point& size) {
  Mesh mesh;
  for (size_t axis = 0; axis < 3; ++axis) {
    for (const float side : {1.0F, -1.0F}) add_face(mesh, size, axis, side);
  }
  return mesh;
}

Mesh hull(const formats::Point& size, uint32_t triangles) {
  const size_t corners = triangles / 2;
  Mesh mesh;
  for (size_t corner = 0; corner < corners; ++corner) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(corner) / static_cast<double>(corners);
    const auto x = static_cast<float>(std::sin(angle));
    const auto z = static_cast<float>(std::cos(angle));
    mesh.vertices.push_back({.position = {x * size[0] / 2, 0, z * size[2] / 2}, .normal = {x, 0, z}});
    const size_t next = (corner + 1) % corners;
    add_triangle(mesh, corners, corner, next);
    add_triangle(mesh, corners + 1, next, corner);
  }
  for (const float side : {1.0F, -1.0F}) {
    mesh.vertices.push_back({.position = {0, side * size[1] / 2, 0}, .normal = {0, side, 0}});
  }
  return mesh;
}

}  // namespace scrutineer::sketch
