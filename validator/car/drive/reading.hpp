#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "car/drive/vehicle.hpp"
#include "car/model/car.hpp"

namespace scrutineer::drive {

/// What an input belongs to. A measurement names the parts that it rests on.
namespace part {
inline constexpr unsigned mass = 1U << 0U, inertia = 1U << 1U, layout = 1U << 2U, springs = 1U << 3U,
                          dampers = 1U << 4U, links = 1U << 5U, floor = 1U << 6U, wheels = 1U << 7U,
                          grip = 1U << 8U, heat = 1U << 9U, steering = 1U << 10U, throttle = 1U << 11U,
                          engine = 1U << 12U, coast = 1U << 13U, damage = 1U << 14U, gearing = 1U << 15U,
                          brakes = 1U << 16U, air = 1U << 17U, fuel = 1U << 18U, alignment = 1U << 19U;
}  // namespace part

/// A key or a LUT that went into a vehicle, or that was looked for.
struct Input {
  unsigned part = 0;
  std::optional<size_t> end;  ///< The axle, for what belongs to one.
  const model::Script* script = nullptr;
  const model::Section* section = nullptr;
  const model::Key* key = nullptr;
  const model::Curve* curve = nullptr;
  std::string section_name;
  std::string name;
  /// Where its numbers are in the vehicle. Empty where no other value can be tried.
  std::span<double> numbers;
  /// For a LUT: the number that takes it out of play.
  std::optional<double> neutral;
  /// For a LUT: about how much it gives, as a share of what a usual one does.
  double strength = 1;
  /// Sound cars have it with either sign.
  bool is_signed = false;
};

/// Something that the game uses and the model lacks, with the parts that it may change.
struct Gap {
  model::Cause what = nullptr;
  unsigned parts = 0;
};

struct Reading {
  Reading() = default;
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  Vehicle vehicle;
  /// False without one of the files that every car needs.
  bool is_whole = true;
  /// Why such a file cannot be seen.
  model::Cause cause = nullptr;
  std::vector<Gap> gaps;
  std::vector<Input> inputs;
};

/// A sound car needs no list of its inputs, and reads quicker without.
enum class Inputs { skipped, listed };

std::unique_ptr<Reading> read_vehicle(const model::Car& car, Inputs inputs = Inputs::skipped);

}  // namespace scrutineer::drive
