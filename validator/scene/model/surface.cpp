#include "scene/model/surface.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

namespace scrutineer::model {
namespace {

using formats::Point;

class Welder {
 public:
  std::vector<Point> points;

  size_t weld(const Point& point) {
    // Two near points can lie either side of a cell's wall, so the nearer neighbours are searched too.
    for (int corner = 0; corner < 8; ++corner) {
      const auto found = cells_.find(cell_of(point, corner));
      if (found != cells_.end()) return found->second;
    }
    points.push_back(point);
    return cells_[cell_of(point, 0)] = points.size() - 1;
  }

 private:
  using Cell = std::array<double, 3>;

  static Cell cell_of(const Point& point, int neighbour) {
    constexpr double cell_size = 1e-4;
    Cell cell{};
    for (size_t axis = 0; axis < 3; ++axis) {
      const double exact = point[axis] / cell_size;
      cell[axis] = std::round(exact);
      if ((neighbour >> axis & 1) != 0) cell[axis] += exact < cell[axis] ? -1 : 1;
    }
    return cell;
  }

  std::map<Cell, size_t> cells_;
};

}  // namespace

Surface measure_surface(const std::vector<Triangle>& triangles) {
  Surface surface;
  Welder welder;
  std::map<std::pair<size_t, size_t>, int> uses;
  for (const Triangle& triangle : triangles) {
    std::array<size_t, 3> corners{};
    for (size_t i = 0; i < 3; ++i) {
      corners[i] = welder.weld(triangle[i]);
      surface.bounds.add(triangle[i]);
    }
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
      ++surface.degenerate_triangles;
      continue;
    }
    surface.volume += formats::dot(triangle[0], formats::cross(triangle[1], triangle[2])) / 6;
    for (size_t i = 0; i < 3; ++i) ++uses[std::minmax(corners[i], corners[(i + 1) % 3])];
  }
  for (const auto& [edge, count] : uses) {
    if (count == 1) surface.open_edges.push_back({welder.points[edge.first], welder.points[edge.second]});
  }
  return surface;
}

}  // namespace scrutineer::model
