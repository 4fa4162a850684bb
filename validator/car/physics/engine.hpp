#pragma once

#include <functional>
#include <vector>

#include "car/physics/controller.hpp"
#include "car/physics/figure.hpp"

namespace scrutineer::physics {

inline constexpr double newton_metre_rpm_per_kilowatt = 9549.297;
inline constexpr double kilowatts_per_bhp = 0.7457;
inline constexpr double default_idle_rpm = 1000;

struct DynoPoint {
  double rpm = 0;
  double torque = 0;
  double unboosted_torque = 0;

  double kilowatts() const { return torque * rpm / newton_metre_rpm_per_kilowatt; }
};

/// The engine at full throttle and steady boost, up to its limiter. The game takes off no losses, so these
/// are figures at the wheels.
struct Dyno {
  /// In the gear with the most power. Empty without a power curve.
  std::vector<DynoPoint> curve;
  /// That gear, where boost depends on it; else 0.
  int gear = 0;
  Figure power;
  Figure power_rpm;
  /// The highest in any gear from idle up, as is the boost.
  Figure torque;
  Figure torque_rpm;
  Figure boost;
};

/// The setting of turbos that the driver can adjust.
enum class Boost { as_it_starts, turned_up };

Dyno run_dyno(const model::Car& car, Boost boost = Boost::as_it_starts);

/// The engine as the car starts, for a test drive. It must not outlive the car.
struct FullThrottle {
  std::function<double(const Running&)> torque;
  /// How far the throttle opens, from 0 to 1, at the revs where it opens most.
  double opening = 1;
  Figure inputs;
};

FullThrottle full_throttle(const model::Car& car);

/// [COAST_REF] of engine.ini.
struct Coast {
  double rpm = 0;
  double torque = 0;
  double non_linearity = 0;

  /// With the throttle shut. Negative where the engine brakes.
  double torque_at(double engine_rpm, double idle_rpm) const;
};

/// Kilowatts: the peaks of the ERS or KERS motors, added up.
Figure electric_power(const model::Car& car);

}  // namespace scrutineer::physics
