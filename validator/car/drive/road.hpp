#pragma once

#include <optional>
#include <vector>

#include "car/drive/stance.hpp"
#include "car/drive/tyre.hpp"

// The car in motion on a level road, with a driver who makes no mistake. Speeds are m/s.
namespace scrutineer::drive {

inline constexpr double hundred_kmh = 100 / physics::kmh_per_metre_a_second;

struct Moment {
  double seconds = 0;
  double speed = 0;
};

/// The engine's best between idle and the limiter, in first gear.
double best_torque(const Vehicle& vehicle);

/// Flat out from rest, until it gains no more or the time is up. Starts with the moment 0.
std::vector<Moment> launch(const Vehicle& vehicle, const Stance& stance, Tyres tyres, double seconds);
double speed_after(const std::vector<Moment>& run, double seconds);
std::optional<double> seconds_to(const std::vector<Moment>& run, double speed);

double top_speed(const Vehicle& vehicle, const Stance& stance);

/// Metres from 100 km/h. Infinite for a car that does not stop.
double braking_distance(const Vehicle& vehicle, const Stance& stance, Tyres tyres);

/// In g, at 80 km/h.
double cornering(const Vehicle& vehicle, const Stance& stance, Tyres tyres);

}  // namespace scrutineer::drive
