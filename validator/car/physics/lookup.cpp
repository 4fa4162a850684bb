#include "car/physics/lookup.hpp"

#include <algorithm>

namespace scrutineer::physics {

Lookup::Lookup(const model::Curve* curve) {
  if (curve == nullptr) return;
  points_.reserve(curve->point_count);
  for (const model::Row& row : curve->rows) {
    if (!row.used || !row.read.x || !row.read.y) continue;
    const double x = row.read.x->value;
    points_.push_back({x, row.read.y->value, empty() ? x : std::max(x, last_input())});
  }
}

Lookup::Lookup(const model::Car& car, const model::Key* key)
    : Lookup(key == nullptr ? nullptr : car.curve(*key).value) {}

double Lookup::at(double x) const {
  if (empty()) return 0;
  const auto after = std::partition_point(points_.begin(), points_.end(),
                                          [x](const Point& point) { return point.highest_x < x; });
  if (after == points_.begin()) return after->y;
  const Point& before = *(after - 1);
  if (after == points_.end()) return before.y;
  return before.y + (x - before.x) / (after->x - before.x) * (after->y - before.y);
}

}  // namespace scrutineer::physics
