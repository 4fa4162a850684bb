#include "car/drive/road.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "car/drive/links.hpp"

namespace scrutineer::drive {
namespace {

using physics::gravity;
using physics::kmh_per_metre_a_second;

constexpr double rpm_per_radian_a_second = 30 / std::numbers::pi;
constexpr double beyond_any_car = 1000;

/// The highest value from `low` to `high` for which the test holds, given that it does at `low`.
template <typename Test>
double highest(double low, double high, int halvings, Test holds) {
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

/// The car as a whole, with the air as it acts at one speed.
struct Rolling {
  Rolling(const Vehicle& of, const Stance& at_rest, Tyres tyres, double air_speed)
      : vehicle(of),
        stance(at_rest),
        treads{Tread(of.axles[front].tyre, tyres), Tread(of.axles[rear].tyre, tyres)},
        air(of.bodywork->at(air_speed * kmh_per_metre_a_second, at_rest.attitude)) {
    // The air presses the body down, and that changes the air.
    if (const std::optional<Stance> pressed =
            settle(of, {pressed_on(front, air_speed), pressed_on(rear, air_speed)}))
      air = of.bodywork->at(air_speed * kmh_per_metre_a_second, pressed->attitude);
  }

  double drag(double speed) const { return air.drag * speed * speed; }

  /// By the air, on one wheel.
  double pressed_on(size_t end, double speed) const {
    const double forwards = (air.nose_down - air.drag * stance.attitude.cg_height) / vehicle.wheelbase;
    return (air.downforce * vehicle.share(end) + (end == front ? forwards : -forwards)) * speed * speed / 2;
  }

  /// On one wheel.
  double load(size_t end, double speed, double acceleration) const {
    const double backwards = stance.mass * acceleration * stance.attitude.cg_height / vehicle.wheelbase / 2;
    const double most = std::min(std::max(backwards, -stance.corners[rear].load), stance.corners[front].load);
    return std::max(0.0, stance.corners[end].load + pressed_on(end, speed) + (end == front ? -most : most));
  }

  /// What the spin of an axle's wheels adds to the mass.
  double wheel_mass(size_t end) const {
    const Tyre& tyre = vehicle.axles[end].tyre;
    return 2 * std::max(tyre.inertia, 0.0) / (tyre.radius * tyre.radius);
  }

  const Vehicle& vehicle;
  const Stance& stance;
  std::array<Tread, 2> treads;
  physics::AirLoad air;
};

/// What the road offers and asks at one speed and acceleration.
struct Traction {
  Traction(const Rolling& car, double speed, double acceleration) : mass(car.stance.mass) {
    std::array<double, 2> loads{};
    against = car.drag(speed);
    for (const size_t end : {front, rear}) {
      loads[end] = car.load(end, speed, acceleration);
      if (car.vehicle.axles[end].driven) {
        grip += 2 * car.treads[end].along(loads[end], speed);
      } else {
        against += 2 * car.treads[end].rolling_resistance(loads[end], speed, 0);
        mass += car.wheel_mass(end);
      }
    }
    for (const size_t end : {front, rear}) {
      if (!car.vehicle.axles[end].driven) continue;
      const Tread& tread = car.treads[end];
      const double slip = tread.slip((against + mass * acceleration) / grip);
      driven_resistance += 2 * tread.rolling_resistance(loads[end], speed, slip);
      driven_mass += car.wheel_mass(end);
      radius = tread.loaded_radius(loads[end], speed);
      wheel_rpm = speed * (1 + slip) / tread.rolling_radius(speed) * rpm_per_radian_a_second;
    }
  }

  double grip = 0;
  /// What the driven tyres push against, and the mass that they push.
  double against = 0;
  double mass;
  /// What the engine has to turn besides.
  double driven_resistance = 0;
  double driven_mass = 0;
  double radius = 0;
  double wheel_rpm = 0;
};

struct Gear {
  double number = 0;
  double ratio = 0;
};

std::vector<Gear> usable_gears(const Vehicle& vehicle) {
  std::vector<Gear> gears;
  double number = 0;
  for (const double gear : vehicle.gears) {
    const double ratio = gear * vehicle.final_drive;
    if (++number <= vehicle.gear_count && ratio > 0) gears.push_back({number, ratio});
  }
  return gears;
}

double torque_in(const Vehicle& vehicle, const Gear& gear, double rpm, double speed) {
  if (!(rpm <= vehicle.limiter && vehicle.limiter > 0)) return 0;
  return vehicle.engine.torque(
      {std::max(rpm, vehicle.idle_rpm), gear.number, speed * kmh_per_metre_a_second});
}

physics::DynoPoint best_between(const Vehicle& vehicle, double low_rpm, double high_rpm) {
  constexpr int steps = 12;
  physics::DynoPoint best;
  for (int step = 0; step <= steps; ++step) {
    const double rpm = std::lerp(low_rpm, high_rpm, static_cast<double>(step) / steps);
    const double torque = torque_in(vehicle, {.number = 1}, rpm, 0);
    if (torque > best.torque) best = {.rpm = rpm, .torque = torque};
  }
  return best;
}

/// Where the driver holds the engine while the clutch slips.
physics::DynoPoint launch_point(const Vehicle& vehicle) {
  const physics::DynoPoint usual = best_between(vehicle, 0.35 * vehicle.limiter, 0.75 * vehicle.limiter);
  const physics::DynoPoint low = best_between(vehicle, vehicle.idle_rpm, 0.35 * vehicle.limiter);
  return low.torque > 2 * usual.torque ? low : usual;
}

/// The acceleration. `slipping` is where the engine is held in first gear; else null.
double pull(const Vehicle& vehicle, const Traction& road, const Gear& gear, double speed,
            const physics::DynoPoint* slipping) {
  const double rpm = road.wheel_rpm * gear.ratio;
  const bool slips = slipping != nullptr && rpm < slipping->rpm;
  const double torque =
      slips ? std::min(slipping->torque, vehicle.clutch_torque) : torque_in(vehicle, gear, rpm, speed);
  const double leverage = gear.ratio / road.radius;
  const double inertia = std::max(0.0, vehicle.gearbox_inertia + (slips ? 0 : vehicle.engine_inertia));
  const double by_engine = (torque * leverage - road.driven_resistance - road.against) /
                           (road.mass + road.driven_mass + inertia * leverage * leverage);
  return std::min(by_engine, (road.grip - road.against) / road.mass);
}

double top_speed_in(const Rolling& car, const Gear& gear) {
  const auto holds = [&](double speed) {
    return pull(car.vehicle, Traction(car, speed, 0), gear, speed, nullptr) > 0;
  };
  const double radius = std::max(car.vehicle.axles[front].tyre.radius, car.vehicle.axles[rear].tyre.radius);
  constexpr double with_growth = 1.2;
  const double most = std::min(
      beyond_any_car, with_growth * car.vehicle.limiter / rpm_per_radian_a_second / gear.ratio * radius);
  constexpr int steps = 24;
  for (int step = steps - 1; step > 0; --step) {
    if (holds(most * step / steps)) return highest(most * step / steps, most * (step + 1) / steps, 12, holds);
  }
  return 0;
}

/// Newton metres for each radian of the body's roll, through springs, bar and tyres.
double roll_stiffness(const Rolling& car, size_t end) {
  constexpr double travel = 0.015;
  const Axle& axle = car.vehicle.axles[end];
  const double rise = car.stance.corners[end].rise;
  const double spring =
      (spring_force(axle, rise + travel) - spring_force(axle, rise - travel)) / (2 * travel);
  const double rate =
      std::max(1.0, spring * axle.spring_place * axle.spring_place + 2 * std::max(axle.anti_roll, 0.0));
  return axle.track * axle.track / 2 / (1 / rate + 1 / car.treads[end].rate());
}

}  // namespace

double best_torque(const Vehicle& vehicle) {
  return std::max(launch_point(vehicle).torque,
                  best_between(vehicle, vehicle.idle_rpm, vehicle.limiter).torque);
}

std::vector<Moment> launch(const Vehicle& vehicle, const Stance& stance, Tyres tyres, double seconds) {
  constexpr int most_steps = 400;
  // Fine steps are for figures that people compare. Whether the car moves at all needs no such care.
  const double step_size = hundred_kmh / (tyres == Tyres::cold ? 14 : 100);
  const Rolling car(vehicle, stance, tyres, hundred_kmh);
  const std::vector<Gear> gears = usable_gears(vehicle);
  const physics::DynoPoint start = launch_point(vehicle);
  std::vector<Moment> run{{}};
  size_t gear = 0;
  double acceleration = 0;
  for (int step = 0; step < most_steps && !gears.empty() && run.back().seconds < seconds; ++step) {
    const Moment now = run.back();
    const double speed = now.speed + step_size / 2;
    const auto in_gear = [&](const Traction& road, size_t index) {
      return pull(vehicle, road, gears[index], speed, index == 0 ? &start : nullptr);
    };
    // The load follows the acceleration, and the grip follows the load.
    for (int round = 0; step == 0 && round < 3; ++round)
      acceleration = in_gear(Traction(car, speed, acceleration), 0);
    const Traction road(car, speed, acceleration);
    acceleration = in_gear(road, gear);
    double shifting = 0;
    // Shifts go by the torque at the wheels, since a taller gear also hides the engine's inertia.
    const auto wheel_torque = [&](size_t index) {
      const double rpm = road.wheel_rpm * gears[index].ratio;
      return gears[index].ratio *
             (index == 0 && rpm < start.rpm ? start.torque : torque_in(vehicle, gears[index], rpm, speed));
    };
    while (gear + 1 < gears.size() && (road.wheel_rpm * gears[gear].ratio > vehicle.limiter ||
                                       wheel_torque(gear + 1) > wheel_torque(gear))) {
      acceleration = in_gear(road, ++gear);
      shifting += std::max({vehicle.shift_ms, vehicle.cutoff_ms, 0.0}) / 1000;
    }
    if (!(acceleration > 0 && std::isfinite(acceleration))) break;
    const double lost = std::clamp(shifting * road.against / road.mass, 0.0, now.speed);
    if (shifting > 0) run.push_back({now.seconds + shifting, now.speed - lost});
    run.push_back({now.seconds + shifting + (step_size + lost) / acceleration, now.speed + step_size});
  }
  return run;
}

double speed_after(const std::vector<Moment>& run, double seconds) {
  for (size_t index = 1; index < run.size(); ++index) {
    const Moment& before = run[index - 1];
    const Moment& after = run[index];
    if (after.seconds > seconds)
      return std::lerp(before.speed, after.speed,
                       (seconds - before.seconds) / (after.seconds - before.seconds));
  }
  return run.back().speed;
}

std::optional<double> seconds_to(const std::vector<Moment>& run, double speed) {
  for (size_t index = 1; index < run.size(); ++index) {
    const Moment& before = run[index - 1];
    const Moment& after = run[index];
    if (after.speed >= speed)
      return std::lerp(before.seconds, after.seconds, (speed - before.speed) / (after.speed - before.speed));
  }
  return std::nullopt;
}

double top_speed(const Vehicle& vehicle, const Stance& stance) {
  const std::vector<Gear> gears = usable_gears(vehicle);
  double top = 2 * hundred_kmh;
  // Wings move with the speed, so the second round has them where the first one ended.
  for (int round = 0; round < 2; ++round) {
    const Rolling car(vehicle, stance, Tyres::at_their_best, top);
    top = 0;
    for (size_t index = gears.size(); index-- > 0;) {
      if (Traction(car, top, 0).wheel_rpm * gears[index].ratio < vehicle.limiter)
        top = std::max(top, top_speed_in(car, gears[index]));
    }
  }
  return top;
}

double braking_distance(const Vehicle& vehicle, const Stance& stance, Tyres tyres) {
  constexpr int steps = 12;
  constexpr double step_size = hundred_kmh / steps;
  const Rolling car(vehicle, stance, tyres, hundred_kmh);
  std::array<double, 2> heat{air_temperature, air_temperature};
  std::array<double, 2> torques{};
  const auto slowing_at = [&](double speed, double so_far) {
    const std::array loads{car.load(front, speed, -so_far), car.load(rear, speed, -so_far)};
    const double share =
        vehicle.share_by_load != 0
            ? std::min(1.0, vehicle.share_by_load * loads[front] / (loads[front] + loads[rear]))
            : std::min(std::max(vehicle.brake_share, vehicle.brake_share_range[0]),
                       vehicle.brake_share_range[1]);
    double force = car.drag(speed);
    for (const size_t end : {front, rear}) {
      const Axle& axle = vehicle.axles[end];
      const Tread& tread = car.treads[end];
      const double radius = tread.loaded_radius(loads[end], speed);
      const double grip = tread.along(loads[end], speed) * (1 + axle.tyre.braking_gain);
      const double brake =
          std::max(0.0, vehicle.brake_torque * (end == front ? share : 1 - share) *
                            (axle.brake.fades != 0 ? axle.brake.by_heat.at(heat[end]) : 1) / radius);
      const double asked = brake + tread.rolling_resistance(loads[end], speed, tread.slip(brake / grip));
      force += 2 * std::min(grip, std::max(0.0, asked - car.wheel_mass(end) / 2 * so_far));
      torques[end] = std::min(brake, grip) * radius;
    }
    return force / stance.mass;
  };
  double slowing = 0;
  double distance = 0;
  for (int step = 0; step < steps; ++step) {
    const double speed = hundred_kmh - (step + 0.5) * step_size;
    // Half steps, since heavy wheels would make whole ones swing.
    for (int round = 0; round < (step == 0 ? 10 : 1); ++round)
      slowing = (slowing + slowing_at(speed, slowing)) / 2;
    if (!(slowing > 0)) return std::numeric_limits<double>::infinity();
    const double metres = speed * step_size / slowing;
    distance += metres;
    for (const size_t end : {front, rear})
      heat[end] +=
          torques[end] * metres / vehicle.axles[end].tyre.radius * vehicle.axles[end].brake.heating / 1000;
  }
  return distance;
}

double cornering(const Vehicle& vehicle, const Stance& stance, Tyres tyres) {
  constexpr double speed = 80 / kmh_per_metre_a_second;
  const Rolling car(vehicle, stance, tyres, speed);
  const std::array stiffness{roll_stiffness(car, front), roll_stiffness(car, rear)};
  std::array<double, 2> camber_by_rise{};
  for (const size_t end : {front, rear})
    camber_by_rise[end] = solve_links(vehicle.axles[end]).motion.value_or(HubMotion{}).camber_by_rise;
  const auto holds = [&](double g) {
    const double moment = stance.mass * g * gravity * stance.attitude.cg_height;
    const double roll = moment / (stiffness[front] + stiffness[rear]);
    std::array<double, 2> loads{};
    std::array<double, 2> moved{};
    for (const size_t end : {front, rear}) {
      loads[end] = car.load(end, speed, 0);
      moved[end] = roll * stiffness[end] / std::abs(vehicle.axles[end].track);
    }
    return std::ranges::all_of(std::array{front, rear}, [&](size_t end) {
      const Axle& axle = vehicle.axles[end];
      // Once a wheel lifts, the other axle takes the rest.
      const double shift = std::min(loads[end], moved[end] + std::max(0.0, moved[1 - end] - loads[1 - end]));
      const double by_tyres = 2 * shift / car.treads[end].rate() / std::abs(axle.track);
      const double lean = axle.type == Axle::Type::live
                              ? by_tyres
                              : roll + camber_by_rise[end] * (roll - by_tyres) * axle.track / 2;
      const double camber = axle.camber / degrees_per_radian + camber_by_rise[end] * stance.corners[end].rise;
      return car.treads[end].across(loads[end] + shift, speed, lean + camber) +
                 car.treads[end].across(loads[end] - shift, speed, lean - camber) >
             2 * stance.corners[end].load * g;
    });
  };
  constexpr double most_g = 16;
  // No wheel turns much past 45 degrees, so the wheelbase is about the tightest radius.
  return std::min(highest(0, most_g, 14, holds), speed * speed / vehicle.wheelbase / gravity);
}

}  // namespace scrutineer::drive
