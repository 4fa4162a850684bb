#pragma once

#include <array>
#include <memory>
#include <numbers>
#include <vector>

#include "car/physics/aero.hpp"
#include "car/physics/engine.hpp"
#include "car/physics/lookup.hpp"

// A car as plain numbers, in the units of its files, with the game's defaults filled in. Any of them may be
// absurd, so every loop over them has a fixed bound.
namespace scrutineer::drive {

inline constexpr double game_step = 0.003;
inline constexpr double degrees_per_radian = 180 / std::numbers::pi;
inline constexpr double air_temperature = 20;
inline constexpr size_t front = 0;
inline constexpr size_t rear = 1;

using Point = std::array<double, 3>;

/// A corner's spring or a heave spring, with its stops and its damper.
struct Spring {
  double rate = 0;
  double progression = 0;
  double rod_length = 0;
  double packer_range = 0;
  double stop_rate = 0;
  double stop_up = 0;
  double stop_down = 0;

  struct Damper {
    double slow = 0;
    double fast = 0;
    double threshold = 0;
  } bump, rebound;
};

/// Grip along or across the tyre.
struct Grip {
  double reference = 0;
  double exponent = 1;
  physics::Lookup by_load;
};

struct Tyre {
  double radius = 0;
  double growth = 0;
  double inertia = 0;
  double rate = 0;
  double damping = 0;
  double reference_load = 1;
  Grip along, across;
  double wear = 1;       ///< The share of grip that WEAR_CURVE leaves a new tyre.
  double best_heat = 1;  ///< Likewise for PERFORMANCE_CURVE, at its best and in cold air.
  double cold_heat = 1;
  double speed_sensitivity = 0;
  double braking_gain = 0;
  double limit_angle = 0;
  double slip_stiffness = 1;
  std::array<double, 2> camber_loss{};
  physics::Lookup by_camber;
  std::array<double, 2> rolling{};
  double rolling_by_slip = 0;
  double cold_pressure = 0;
  double ideal_pressure = 0;
  double rate_by_pressure = 0;
  double grip_by_pressure = 0;
  double rolling_by_pressure = 0;
  std::array<double, 4> heat_transfers{};
};

struct Brake {
  double fades = 0;  ///< 1 where `by_heat` counts.
  physics::Lookup by_heat;
  double heating = 0;
};

struct Axle {
  enum class Type { wishbones, strut, live, multilink, other };
  struct Link {
    Point car{};
    Point hub{};
  };

  Type type = Type::other;
  double base_y = 0;
  double track = 0;
  double hub_mass = 0;  ///< As written: on a live axle, for both wheels.
  double pickup = 0;
  double anti_roll = 0;
  Spring spring;
  bool has_heave = false;
  Spring heave;

  /// The steering rod is last, except on a live axle. Lower wishbones share the first one's `hub`, and upper
  /// ones the third one's.
  std::vector<Link> links;
  Link strut;
  double rim_offset = 0;
  double toe = 0;
  double camber = 0;
  double spring_place = 1;
  double leaf_rate = 0;

  Tyre tyre;
  Brake brake;
  bool driven = false;

  double corner_hub_mass() const { return type == Type::live ? hub_mass / 2 : hub_mass; }
};

struct Box {
  Point centre{};
  Point size{};
};

struct Vehicle {
  double total_mass = 0;
  Point inertia{};
  bool inertia_is_explicit = false;
  double wheelbase = 0;
  double front_share = 0;
  double fuel = 0;
  double consumption = 0;
  Point tank{};
  std::array<Axle, 2> axles;
  std::vector<Box> floor;

  double steer_lock = 0;
  double steer_ratio = 0;
  double rod_ratio = 0;

  physics::FullThrottle engine;
  physics::Coast coast;
  double idle_rpm = 0;
  double limiter = 0;
  double engine_inertia = 0;
  double damage_rpm = 0;
  double damage_rate = 0;

  double gear_count = 0;
  std::vector<double> gears;
  double final_drive = 0;
  double gearbox_inertia = 0;
  double clutch_torque = 0;
  double shift_ms = 0;
  double cutoff_ms = 0;

  double brake_torque = 0;
  double brake_share = 0;
  std::array<double, 2> brake_share_range{0, 1};
  double share_by_load = 0;  ///< With electronic brake balance, the multiple of the front's share of load.

  std::shared_ptr<const physics::Bodywork> bodywork;
  std::vector<Point> wings;

  double body_mass() const {
    return total_mass - 2 * (axles[front].corner_hub_mass() + axles[rear].corner_hub_mass());
  }
  /// The body's, about X, Y or Z.
  double moment_of_inertia(size_t axis) const {
    const double a = inertia[(axis + 1) % 3];
    const double b = inertia[(axis + 2) % 3];
    return inertia_is_explicit ? inertia[axis] : body_mass() * (a * a + b * b) / 12;
  }
  double share(size_t end) const { return end == front ? front_share : 1 - front_share; }
  /// How far an axle is ahead of the centre of gravity.
  double z(size_t end) const { return wheelbase * (end == front ? 1 - front_share : -front_share); }
};

}  // namespace scrutineer::drive
