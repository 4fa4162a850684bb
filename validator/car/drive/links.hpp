#pragma once

#include <optional>

#include "car/drive/vehicle.hpp"

namespace scrutineer::drive {

/// How a hub moves for small motions from its design position. Angles are radians for each metre.
struct HubMotion {
  double upward_share = 1;
  double toe_in_by_rise = 0;
  double camber_by_rise = 0;
  double toe_in_by_rod = 0;  ///< As the steering rod moves inwards.
};

struct Linkage {
  /// Motions that the links leave beyond the rise, and beyond a live axle's roll.
  int loose_motions = 0;
  /// Empty where the hub is loose. A hub that cannot rise has an upward share of 0, and no more.
  std::optional<HubMotion> motion;
};

Linkage solve_links(const Axle& axle);

}  // namespace scrutineer::drive
