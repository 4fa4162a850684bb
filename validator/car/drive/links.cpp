#include "car/drive/links.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace scrutineer::drive {
namespace {

constexpr size_t freedoms = 6;

/// Factors of the hub's three shifts and three turns, then what they must add up to for a rise, and for a
/// shift of the steering rod.
using Constraint = std::array<double, freedoms + 2>;

Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point unit(const Point& point) {
  const double length = std::hypot(point[0], point[1], point[2]);
  return length > 0 ? Point{point[0] / length, point[1] / length, point[2] / length} : Point{};
}

Point direction(const Point& from, const Point& to) {
  return unit({to[0] - from[0], to[1] - from[1], to[2] - from[2]});
}

/// This point of the hub cannot move along this line.
Constraint held(Point point, const Point& line, double rim_offset) {
  point[0] -= rim_offset;
  const Point turn = cross(point, line);
  return {line[0], line[1], line[2], turn[0], turn[1], turn[2], 0, 0};
}

std::vector<Constraint> constraints_of(const Axle& axle) {
  const bool has_wishbones = axle.type == Axle::Type::wishbones || axle.type == Axle::Type::strut;
  std::vector<Constraint> rows;
  rows.reserve(axle.links.size() + 3);
  for (size_t index = 0; index < axle.links.size(); ++index) {
    const Point& hub = axle.links[has_wishbones && index % 2 == 1 ? index - 1 : index].hub;
    rows.push_back(held(hub, direction(hub, axle.links[index].car), axle.rim_offset));
  }
  if (axle.type == Axle::Type::live) {
    if (axle.leaf_rate > 0) rows.push_back(held({}, {1, 0, 0}, 0));
    return rows;
  }
  rows.back().back() = rows.back().front();
  if (axle.type == Axle::Type::strut) {
    // The hub slides along the strut, so at the top mount it can move no other way.
    const Point along = direction(axle.strut.hub, axle.strut.car);
    const Point side = unit(cross(along, std::abs(along[2]) < 0.9 ? Point{0, 0, 1} : Point{1, 0, 0}));
    rows.push_back(held(axle.strut.car, side, axle.rim_offset));
    rows.push_back(held(axle.strut.car, cross(along, side), axle.rim_offset));
  }
  return rows;
}

/// Gauss-Jordan elimination, which gives the rank. At full rank, row n holds the nth unknown.
size_t eliminate(std::vector<Constraint>& rows) {
  constexpr double negligible = 1e-7;
  size_t rank = 0;
  for (size_t column = 0; column < freedoms && rank < rows.size(); ++column) {
    size_t best = rank;
    for (size_t row = rank + 1; row < rows.size(); ++row) {
      if (std::abs(rows[row][column]) > std::abs(rows[best][column])) best = row;
    }
    const double pivot = rows[best][column];
    if (!(std::abs(pivot) > negligible)) continue;
    std::swap(rows[rank], rows[best]);
    for (double& factor : rows[rank]) factor /= pivot;
    for (size_t row = 0; row < rows.size(); ++row) {
      const double times = rows[row][column];
      for (size_t at = column; row != rank && at < rows[row].size(); ++at)
        rows[row][at] -= times * rows[rank][at];
    }
    ++rank;
  }
  return rank;
}

}  // namespace

Linkage solve_links(const Axle& axle) {
  if (axle.type == Axle::Type::other) return {};
  const bool is_live = axle.type == Axle::Type::live;
  std::vector<Constraint> rows = constraints_of(axle);
  const int loose = (is_live ? 4 : 5) - static_cast<int>(eliminate(rows));
  if (loose > 0) return {.loose_motions = loose};
  if (is_live) return {.motion = HubMotion{}};
  rows.push_back({0, 1, 0, 0, 0, 0, 1, 0});
  if (eliminate(rows) < freedoms) return {.motion = HubMotion{.upward_share = 0}};
  constexpr size_t by_rise = freedoms;
  return {.motion = HubMotion{.upward_share = 1 / std::hypot(rows[0][by_rise], 1.0, rows[2][by_rise]),
                              .toe_in_by_rise = rows[4][by_rise],
                              .camber_by_rise = rows[5][by_rise],
                              .toe_in_by_rod = rows[4].back()}};
}

}  // namespace scrutineer::drive
