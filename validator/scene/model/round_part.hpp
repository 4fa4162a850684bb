#pragma once

#include <optional>

#include "scene/model/scene.hpp"

namespace scrutineer::model {

/// A mesh whose area lies evenly about one axis, such as a tyre, a rim or a steering wheel. In the car's
/// space.
struct RoundPart {
  formats::Point centre{};      ///< Of its area.
  formats::Point box_centre{};  ///< Of its box.
  formats::Point axis{};
  double diameter = 0;
  bool is_flat = false;  ///< A disc or a ring, and not a rod.
  std::array<formats::Point, 3> covariance{};

  /// Degrees by which its surface slopes, on average, over the plane across `direction`. That is all of the
  /// tilt for a thin disc, and about three quarters of it for a tyre.
  double lean(const formats::Point& direction) const;
  /// Metres from a line. A valve moves one of its centres and an odd number of sides the other, so the nearer
  /// counts.
  double distance_from(const formats::Point& through, const formats::Point& direction) const;
};

std::optional<RoundPart> round_part(const Node& mesh);

}  // namespace scrutineer::model
