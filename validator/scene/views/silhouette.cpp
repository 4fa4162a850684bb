#include "scene/views/silhouette.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

// The triangles are painted on a grid, whose edges are then traced and straightened. So the size of the
// result does not depend on the number of triangles.
namespace scrutineer::views {
namespace {

using Point = Portrait::Point;
using Line = Portrait::Line;

constexpr int cells = 320;
constexpr int side = cells + 4;  // An empty border closes every outline.
constexpr size_t shortest_outline = 12;
constexpr double tolerance = 0.9;
constexpr double far_away = std::numeric_limits<double>::infinity();

using Grid = std::vector<uint8_t>;

/// Covers every cell that the triangle touches, so that a wing seen edge-on still shows.
void paint(Grid& grid, FlatTriangle corners) {
  std::ranges::sort(corners, {}, &Point::y);
  for (int row = static_cast<int>(corners[0].y); row <= static_cast<int>(corners[2].y); ++row) {
    double left = far_away;
    double right = -far_away;
    for (const auto& [low, high] : {std::pair(0, 1), std::pair(1, 2), std::pair(0, 2)}) {
      const Point& a = corners[low];
      const Point& b = corners[high];
      if (b.y < row || a.y > row + 1) continue;
      const auto x_at = [&](double y) { return std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)); };
      const double from = a.y < row ? x_at(row) : a.x;
      const double to = b.y > row + 1 ? x_at(row + 1) : b.x;
      left = std::min({left, from, to});
      right = std::max({right, from, to});
    }
    const auto cell = grid.begin() + row * side;
    std::fill(cell + static_cast<int>(left), cell + static_cast<int>(right) + 1, 1);
  }
}

std::vector<Line> trace(const Grid& grid) {
  constexpr std::array<int, 4> steps{1, side, -1, -side};
  // For each grid corner, a bit for each of those steps that has a painted cell on its left only.
  Grid exits(grid.size());
  for (int at = 0; at < side * side; ++at) {
    if (grid[at] == 0) continue;
    for (int direction = 0, corner = at; direction < 4; corner += steps[direction++]) {
      if (grid[at + steps[(direction + 3) % 4]] == 0) exits[corner] |= 1U << direction;
    }
  }
  std::vector<Line> outlines;
  for (int start = 0; start < side * side; ++start) {
    Line outline;
    for (int at = start; exits[at] != 0;) {
      const int direction = std::countr_zero(exits[at]);
      exits[at] &= exits[at] - 1;
      const int row = at / side;
      outline.push_back({static_cast<double>(at % side), static_cast<double>(row)});
      at += steps[direction];
    }
    if (outline.size() < shortest_outline) continue;
    outline.push_back(outline.front());
    outlines.push_back(std::move(outline));
  }
  return outlines;
}

double distance_from_segment(const Point& point, const Point& a, const Point& b) {
  const Point along{b.x - a.x, b.y - a.y};
  const double reach = ((point.x - a.x) * along.x + (point.y - a.y) * along.y) /
                       std::max(along.x * along.x + along.y * along.y, 1.0);
  const double part = std::clamp(reach, 0.0, 1.0);
  return std::hypot(a.x + part * along.x - point.x, a.y + part * along.y - point.y);
}

/// Douglas and Peucker's method.
Line straightened(const Line& line) {
  Line kept{line.front()};
  std::vector<size_t> ends{line.size() - 1};
  for (size_t first = 0; !ends.empty();) {
    size_t farthest = first;
    double most = tolerance;
    for (size_t i = first + 1; i < ends.back(); ++i) {
      const double distance = distance_from_segment(line[i], line[first], line[ends.back()]);
      if (distance <= most) continue;
      most = distance;
      farthest = i;
    }
    if (farthest != first) {
      ends.push_back(farthest);
    } else {
      first = ends.back();
      ends.pop_back();
      kept.push_back(line[first]);
    }
  }
  return kept;
}

}  // namespace

std::vector<Line> silhouette(const std::vector<FlatTriangle>& triangles) {
  Point low{far_away, far_away};
  Point high{-far_away, -far_away};
  for (const FlatTriangle& triangle : triangles) {
    for (const Point& corner : triangle) {
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
  }
  const double cell = std::max(high.x - low.x, high.y - low.y) / cells;
  if (cell <= 0) return {};

  Grid grid(side * side);
  for (FlatTriangle triangle : triangles) {
    for (Point& corner : triangle)
      corner = {(corner.x - low.x) / cell + 1.5, (corner.y - low.y) / cell + 1.5};
    paint(grid, triangle);
  }
  std::vector<Line> outlines = trace(grid);
  for (Line& outline : outlines) {
    outline = straightened(outline);
    for (Point& point : outline) point = {(point.x - 1.5) * cell + low.x, (point.y - 1.5) * cell + low.y};
  }
  return outlines;
}

}  // namespace scrutineer::views
