#pragma once

#include <array>
#include <optional>

#include "car/drive/vehicle.hpp"

// The car on its springs and tyres.
namespace scrutineer::drive {

/// One wheel of an axle.
struct Corner {
  double sprung_mass = 0;
  double load = 0;
  double rise = 0;    ///< Of the hub, from its design position.
  double height = 0;  ///< Of the body's Y = 0 above the road.
};

struct Stance {
  std::array<Corner, 2> corners;
  double mass = 0;  ///< With the fuel.
  physics::Attitude attitude;
};

/// As if it had no floor. `pressed` is further load on a front and a rear wheel. Empty for a car that has
/// no mass, wheels or springs to work with.
std::optional<Stance> settle(const Vehicle& vehicle, std::array<double, 2> pressed = {});

/// Newtons with which a corner's spring and stops push its hub down.
double spring_force(const Axle& axle, double rise);

/// Of the lowest edge of the floor, above the road. Empty without a floor.
std::optional<double> floor_clearance(const Vehicle& vehicle, const Stance& stance);

/// The share of an axle's load that the floor leaves to its tyres.
double load_on_tyres(const Vehicle& vehicle, const Stance& stance, size_t end);

/// One wheel is knocked at 1 m/s, and its axle is stepped as the game steps it. This is the greatest speed
/// of a hub in the next 0.3 s.
double shake(const Vehicle& vehicle, const Stance& stance, size_t end);

}  // namespace scrutineer::drive
