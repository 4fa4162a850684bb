#pragma once

#include <string>
#include <vector>

#include "car/drive/gauges.hpp"
#include "car/drive/reading.hpp"

namespace scrutineer::drive {

/// Why a measurement is out of its limits.
struct Blame {
  /// The likeliest first. Just one where another value for it cures the car.
  std::vector<const Input*> suspects;
  /// That value as it would be written; empty for a LUT, and without a cure.
  std::string cure;
  /// It has the digits that stand there, with another sign or the point moved.
  bool is_slip = false;
};

/// The inputs that a measurement rests on. `reading` must list them.
std::vector<const Input*> inputs_of(const Reading& reading, const Gauge& gauge, size_t end);

/// Tries usual values for the most unusual inputs, one at a time, and leaves the vehicle as it was.
Blame find_blame(Reading& reading, const Gauge& gauge, size_t end, double low, double high);

}  // namespace scrutineer::drive
