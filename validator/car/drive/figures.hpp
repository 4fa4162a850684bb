#pragma once

#include <array>
#include <vector>

#include "car/drive/road.hpp"
#include "car/physics/figure.hpp"

namespace scrutineer::drive {

/// What a magazine would print, on tyres at their best.
struct Figures {
  std::array<physics::Figure, 2> ride_height;
  physics::Figure seconds_to_100;
  physics::Figure top_speed_kmh;
  physics::Figure braking_metres;
  physics::Figure lateral_g;
  /// The first 30 s from rest.
  std::vector<Moment> run;
};

Figures road_test(const model::Car& car);

}  // namespace scrutineer::drive
