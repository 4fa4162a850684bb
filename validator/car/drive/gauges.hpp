#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "car/drive/stance.hpp"

namespace scrutineer::drive {

/// A vehicle, and how it stands if it can.
struct Trial {
  explicit Trial(const Vehicle& of) : vehicle(of), stance(settle(of)) {}

  const Vehicle& vehicle;
  std::optional<Stance> stance;
};

/// One thing that the test drive measures.
struct Gauge {
  std::string_view name;
  std::string_view doc;
  /// The parts of the car that it rests on.
  unsigned parts = 0;
  std::optional<double> (*measure)(const Trial& trial, size_t end) = nullptr;
  /// The other axle's keys play no part.
  bool keeps_to_axle = false;

  /// Finite, or empty where it cannot be had. Only an axle's gauges heed `end`.
  std::optional<double> read(const Trial& trial, size_t end) const;
};

inline constexpr size_t car_gauge_count = 17;
inline constexpr size_t axle_gauge_count = 11;

std::span<const Gauge, car_gauge_count> car_gauges();
std::span<const Gauge, axle_gauge_count> axle_gauges();

}  // namespace scrutineer::drive
