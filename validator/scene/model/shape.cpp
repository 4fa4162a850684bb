#include "scene/model/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace scrutineer::model {
namespace {

using formats::Box;
using formats::Point;

/// Modders hide parts by moving them far away.
constexpr double reach = 25;
constexpr size_t slices = 48;
/// Two sizes that are within this share of each other count as equal.
constexpr double nearly = 0.9;

using Outline = std::array<double, slices>;

template <typename Visit>
void for_each_shown_mesh(const Node& top, Visit visit) {
  const std::span<const Node> nodes(&top, top.descendants.size() + 1);
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    if (!node.read->active) {
      i += node.descendants.size();
    } else if (node.mesh != nullptr && node.mesh->visible && !node.mesh->bounds.empty()) {
      visit(node);
    }
  }
}

Point centre_of(const Box& box) {
  return {(box.low[0] + box.high[0]) / 2, (box.low[1] + box.high[1]) / 2, (box.low[2] + box.high[2]) / 2};
}

/// Takes the mesh for the ellipsoid in its box. Unlike the box, that does not grow when a wheel is turned.
Box round_bounds(const Node& mesh) {
  const Point size = formats::difference(mesh.mesh->bounds.high, mesh.mesh->bounds.low);
  const Point centre = centre_of(mesh.mesh->bounds) * mesh.world;
  Box box;
  for (size_t axis = 0; axis < 3; ++axis) {
    const float extent = std::hypot(size[0] * mesh.world.row(0)[axis], size[1] * mesh.world.row(1)[axis],
                                    size[2] * mesh.world.row(2)[axis]);
    box.low[axis] = centre[axis] - extent / 2;
    box.high[axis] = centre[axis] + extent / 2;
  }
  return box;
}

Box bounds_of(const std::vector<Triangle>& triangles) {
  Box box;
  for (const Triangle& triangle : triangles) {
    for (const Point& corner : triangle) box.add(corner);
  }
  return box;
}

/// The highest point in the middle of each slice from `first_z` to `last_z`, or `floor` where there is none.
Outline outline_of(const std::vector<Triangle>& triangles, double first_z, double last_z, double floor) {
  Outline outline;
  outline.fill(floor);
  const auto place = [&](const Point& point) {
    return (point[2] - first_z) / (last_z - first_z) * slices - 0.5;
  };
  for (const Triangle& triangle : triangles) {
    for (size_t corner = 0; corner < 3; ++corner) {
      const Point& a = triangle[corner];
      const Point& b = triangle[(corner + 1) % 3];
      const double from = place(a);
      const double to = place(b);
      const double first = std::max(0.0, std::ceil(std::min(from, to)));
      const double last = std::min(slices - 1.0, std::max(from, to));
      if (from == to || first > last) continue;
      for (auto slice = static_cast<size_t>(first); slice <= static_cast<size_t>(last); ++slice) {
        const double share = (static_cast<double>(slice) - from) / (to - from);
        outline[slice] = std::max(outline[slice], a[1] + share * (b[1] - a[1]));
      }
    }
  }
  return outline;
}

double mean_gap(const Outline& a, const Outline& b) {
  double sum = 0;
  for (size_t slice = 0; slice < slices; ++slice) sum += std::abs(a[slice] - b[slice]);
  return sum / slices;
}

}  // namespace

Box visible_bounds(const Scene& scene) {
  Box all;
  Box near_by;
  for_each_shown_mesh(scene.nodes[0], [&](const Node& node) {
    const Box box = node.mesh->bounds.moved(node.world);
    all.add(box);
    if (formats::length(box.low) <= reach && formats::length(box.high) <= reach) near_by.add(box);
  });
  return near_by.empty() ? all : near_by;
}

std::vector<Triangle> visible_triangles(const Scene& scene) {
  std::optional<formats::Kn5> kn5 = read_with_geometry(scene.file);
  if (!kn5) return {};
  for (formats::Kn5Node& node : kn5->nodes) {
    node.active = node.active && (node.parent < 0 || kn5->nodes[node.parent].active);
    if (node.mesh >= 0 && !(node.active && kn5->meshes[node.mesh].visible))
      kn5->meshes[node.mesh].indices.clear();
  }
  std::vector<Triangle> triangles = world_triangles(Scene(scene.file, std::move(*kn5)));
  const auto is_stray = [](const Triangle& triangle) {
    return std::ranges::any_of(triangle, [](const Point& at) { return formats::length(at) > reach; });
  };
  if (!std::ranges::all_of(triangles, is_stray)) std::erase_if(triangles, is_stray);
  return triangles;
}

std::optional<double> top_at(const Scene& scene, double z) {
  using formats::TopLine;
  const double place = (z - TopLine::first_z) / TopLine::step;
  if (!(place >= 0 && place < TopLine::steps - 1)) return std::nullopt;
  const std::vector<float>& heights = scene.read.top_line.heights;
  const float top = std::min(heights[static_cast<size_t>(place)], heights[static_cast<size_t>(place) + 1]);
  return std::isfinite(top) ? std::optional<double>(top) : std::nullopt;
}

std::optional<Disc> outer_disc(const Node& node) {
  std::optional<Disc> largest;
  Box outline;
  for_each_shown_mesh(node, [&](const Node& mesh) {
    const Box box = round_bounds(mesh);
    outline.add(box);
    const Point size = formats::difference(box.high, box.low);
    const auto [across, diameter] = std::minmax(size[1], size[2]);
    const bool is_round = std::isfinite(diameter) && diameter > 0 && across >= nearly * diameter;
    if (is_round && (!largest || diameter / 2 > largest->radius))
      largest = {&mesh, centre_of(box), diameter / 2};
  });
  const Point size = formats::difference(outline.high, outline.low);
  if (!largest || 2 * largest->radius < nearly * std::min(size[1], size[2])) return std::nullopt;
  return largest;
}

std::optional<Point> disc_axis(const Node& node) {
  std::optional<Point> axis;
  double diameter = 0;
  Box outline;
  for_each_shown_mesh(node, [&](const Node& mesh) {
    outline.add(round_bounds(mesh));
    const Point size = formats::difference(mesh.mesh->bounds.high, mesh.mesh->bounds.low);
    std::array<std::pair<double, size_t>, 3> sides;
    for (size_t i = 0; i < 3; ++i) sides.at(i) = {size[i] * formats::length(mesh.world.row(i)), i};
    if (!std::isfinite(sides[0].first + sides[1].first + sides[2].first)) return;
    std::ranges::sort(sides);
    const auto& [thin, middle, wide] = sides;
    const Point across = mesh.world.row(thin.second);
    const auto scale = static_cast<float>(formats::length(across));
    const bool is_disc = thin.first < nearly * middle.first && middle.first >= nearly * wide.first;
    if (!is_disc || wide.first <= diameter || scale == 0) return;
    diameter = wide.first;
    axis = Point{across[0] / scale, across[1] / scale, across[2] / scale};
  });
  return diameter >= nearly * (outline.high[1] - outline.low[1]) ? axis : std::nullopt;
}

std::optional<OutlineGap> outline_gap(const std::vector<Triangle>& solid,
                                      const std::vector<Triangle>& other) {
  const Box own = bounds_of(solid);
  Box both = bounds_of(other);
  if (own.empty() || both.empty()) return std::nullopt;
  both.add(own);
  const double back = both.low[2];
  const double front = both.high[2];
  if (back == front) return std::nullopt;
  const Outline wanted = outline_of(other, back, front, own.low[1]);
  const auto turned_about = [&](double z) {
    return mean_gap(outline_of(solid, 2 * z - back, 2 * z - front, own.low[1]), wanted);
  };
  return OutlineGap{mean_gap(outline_of(solid, back, front, own.low[1]), wanted),
                    std::min(turned_about(0), turned_about(centre_of(own)[2]))};
}

std::optional<double> nose_above_tail(const std::vector<Triangle>& solid) {
  constexpr int third = slices / 3;
  const Box box = bounds_of(solid);
  if (box.empty() || box.low[2] == box.high[2]) return std::nullopt;
  const Outline outline = outline_of(solid, box.low[2], box.high[2], box.low[1]);
  return (std::accumulate(outline.end() - third, outline.end(), 0.0) -
          std::accumulate(outline.begin(), outline.begin() + third, 0.0)) /
         third;
}

}  // namespace scrutineer::model
