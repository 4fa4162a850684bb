#pragma once

#include "scene/sketch/writers.hpp"

// Closed solids about the origin, with their faces outward.
namespace scrutineer::sketch {

/// Twelve triangles. As in an export, faces share no vertices, so it is closed only once welded.
Mesh box(const formats::Point& size);

/// As many as 16-bit indices can address.
inline constexpr uint32_t most_hull_triangles = 131'068;

/// Two cones on one oval. `triangles` is even, from 6 to most_hull_triangles.
Mesh hull(const formats::Point& size, uint32_t triangles);

}  // namespace scrutineer::sketch
