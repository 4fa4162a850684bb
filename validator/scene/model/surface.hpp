#pragma once

#include <vector>

#include "asset/space.hpp"

namespace scrutineer::model {

using Triangle = std::array<formats::Point, 3>;
using Edge = std::array<formats::Point, 2>;

/// Triangles as a solid, after corners within 0.1 mm are welded: the editor splits vertices at hard edges.
struct Surface {
  formats::Box bounds;
  /// Edges with only one triangle.
  std::vector<Edge> open_edges;
  size_t degenerate_triangles = 0;
  /// Cubic metres; negative when the faces point inward.
  double volume = 0;
};

Surface measure_surface(const std::vector<Triangle>& triangles);

}  // namespace scrutineer::model
