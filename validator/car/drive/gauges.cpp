#include "car/drive/gauges.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "car/drive/links.hpp"
#include "car/drive/reading.hpp"
#include "car/drive/road.hpp"

namespace scrutineer::drive {
namespace {

using Result = std::optional<double>;

constexpr unsigned standing = part::mass | part::layout | part::springs | part::wheels;
constexpr unsigned moving = standing | part::grip | part::air;

template <auto measure>
Result of_vehicle(const Trial& trial, size_t /*end*/) {
  return measure(trial.vehicle);
}

template <auto measure>
Result of_axle(const Trial& trial, size_t end) {
  return measure(trial.vehicle.axles[end]);
}

template <auto measure>
Result when_standing(const Trial& trial, size_t end) {
  if (!trial.stance) return std::nullopt;
  return measure(trial.vehicle, *trial.stance, end);
}

/// The revs that no driver can stay below.
double working_rpm(const Vehicle& vehicle) { return std::max(vehicle.limiter / 2, vehicle.idle_rpm); }

Result body_mass(const Vehicle& vehicle) { return vehicle.body_mass(); }

Result axle_distance(const Vehicle& vehicle) { return std::min(vehicle.z(front), -vehicle.z(rear)); }

Result clearance(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  return floor_clearance(vehicle, stance);
}

Result throttle_opening(const Vehicle& vehicle) { return vehicle.engine.opening; }

Result cornering_g(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  return cornering(vehicle, stance, Tyres::cold);
}

Result tyre_radius(const Axle& axle) { return axle.tyre.radius; }

Result wheel_load(const Vehicle& /*vehicle*/, const Stance& stance, size_t end) {
  return stance.corners[end].load;
}

Result hub_rise(const Vehicle& /*vehicle*/, const Stance& stance, size_t end) {
  return stance.corners[end].rise;
}

Result loose_motions(const Axle& axle) { return solve_links(axle).loose_motions; }

Result heat_per_step(const Axle& axle) { return std::ranges::max(axle.tyre.heat_transfers) * game_step; }

Result least_inertia(const Vehicle& vehicle) {
  if (vehicle.body_mass() <= 0) return std::nullopt;
  return std::min({vehicle.moment_of_inertia(0), vehicle.moment_of_inertia(1), vehicle.moment_of_inertia(2),
                   vehicle.engine_inertia, vehicle.axles[front].tyre.inertia,
                   vehicle.axles[rear].tyre.inertia});
}

Result tipping(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  if (stance.attitude.cg_height <= 0) return std::nullopt;
  const double track = std::max(std::abs(vehicle.axles[front].track), std::abs(vehicle.axles[rear].track));
  return std::min(track, vehicle.wheelbase) / 2 / stance.attitude.cg_height;
}

Result full_lock(const Vehicle& vehicle) {
  const std::optional<HubMotion> motion = solve_links(vehicle.axles[front]).motion;
  if (!motion || vehicle.axles[front].type == Axle::Type::live) return std::nullopt;
  if (vehicle.steer_ratio == 0) return 0;
  return vehicle.steer_lock / vehicle.steer_ratio * vehicle.rod_ratio * motion->toe_in_by_rod *
         degrees_per_radian;
}

Result turn_in(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  constexpr double yaw_rate = 0.2;
  return vehicle.moment_of_inertia(1) * yaw_rate / (2 * stance.corners[front].load * vehicle.z(front));
}

Result farthest_wing(const Vehicle& vehicle) {
  double farthest = 0;
  for (const Point& wing : vehicle.wings)
    farthest = std::max(farthest, std::hypot(wing[0], wing[1], wing[2]));
  return farthest;
}

Result coasting(const Vehicle& vehicle) {
  return vehicle.coast.torque_at(working_rpm(vehicle), vehicle.idle_rpm);
}

Result engine_life(const Vehicle& vehicle) {
  constexpr double points_of_life = 1000;
  const double loss = std::max(0.0, working_rpm(vehicle) - vehicle.damage_rpm) * vehicle.damage_rate;
  return vehicle.damage_rpm != 0 && loss > 0 ? points_of_life / loss : INFINITY;
}

Result fuel_life(const Vehicle& vehicle) {
  const double burnt = working_rpm(vehicle) * vehicle.consumption / 1000;
  return burnt > 0 ? std::max(vehicle.fuel, 0.0) / burnt : INFINITY;
}

Result shift_time(const Vehicle& vehicle) { return vehicle.gear_count > 1 ? vehicle.shift_ms / 1000 : 0; }

Result launch_speed(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  constexpr double seconds = 20;
  const std::vector<Moment> run = launch(vehicle, stance, Tyres::cold, seconds);
  double best = speed_after(run, seconds);
  for (const Moment& moment : run) {
    if (moment.seconds <= seconds) best = std::max(best, moment.speed);
  }
  return best * physics::kmh_per_metre_a_second;
}

Result braking_g(const Vehicle& vehicle, const Stance& stance, size_t /*end*/) {
  return hundred_kmh * hundred_kmh / (2 * braking_distance(vehicle, stance, Tyres::cold) * physics::gravity);
}

Result toe_at_rest(const Vehicle& vehicle, const Stance& stance, size_t end) {
  const Axle& axle = vehicle.axles[end];
  const std::optional<HubMotion> motion = solve_links(axle).motion;
  if (!motion) return std::nullopt;
  return (axle.toe * motion->toe_in_by_rod - stance.corners[end].rise * motion->toe_in_by_rise) *
         degrees_per_radian;
}

Result camber_at_rest(const Vehicle& vehicle, const Stance& stance, size_t end) {
  const Axle& axle = vehicle.axles[end];
  const std::optional<HubMotion> motion = solve_links(axle).motion;
  if (!motion) return std::nullopt;
  return axle.camber + stance.corners[end].rise * motion->camber_by_rise * degrees_per_radian;
}

Result upward_share(const Axle& axle) {
  const std::optional<HubMotion> motion = solve_links(axle).motion;
  return motion ? Result(motion->upward_share) : std::nullopt;
}

Result greatest_grip(const Vehicle& vehicle, const Stance& stance, size_t end) {
  const Tyre& tyre = vehicle.axles[end].tyre;
  // The game divides by FZ0, and negative grip feeds a slide.
  const auto feeds = [](const Grip& grip) { return grip.by_load.empty() && grip.reference < 0; };
  if (tyre.reference_load <= 0 || feeds(tyre.along) || feeds(tyre.across)) return INFINITY;
  const Tread tread(tyre, Tyres::cold);
  const double load = stance.corners[end].load;
  return std::max(tread.along(load, 0), tread.across(load, 0, 0)) / load;
}

}  // namespace

std::optional<double> Gauge::read(const Trial& trial, size_t end) const {
  constexpr double off_the_scale = 1e9;
  const Result value = measure(trial, end);
  if (!value || std::isnan(*value)) return std::nullopt;
  return std::clamp(*value, -off_the_scale, off_the_scale);
}

std::span<const Gauge, car_gauge_count> car_gauges() {
  static constexpr auto gauges = std::to_array<Gauge>({
      {"body_mass_kg", "TOTALMASS less the hubs.", part::mass, of_vehicle<body_mass>},
      {"least_inertia", "The least of the body's, the engine's and a wheel's, in kg m².",
       part::inertia | part::wheels, of_vehicle<least_inertia>},
      {"axle_distance_m",
       "From the centre of gravity to the nearer axle; negative where it is not between them.", part::layout,
       of_vehicle<axle_distance>},
      {"floor_clearance_m",
       "Of the lowest box of colliders.ini at rest; negative where the springs would let it sink in.",
       standing | part::floor, when_standing<clearance>},
      {"tipping_g", "The acceleration at which the car tips over.", standing, when_standing<tipping>},
      {"full_lock_degrees",
       "Of the front wheels, at the rate at which they start to turn; negative for the wrong way.",
       part::steering | part::links, of_vehicle<full_lock>, true},
      {"turn_in_s", "How long 1 g at the front tyres takes to swing the body into a gentle bend.",
       part::inertia | part::mass | part::layout, when_standing<turn_in>},
      {"farthest_wing_m", "From the centre of gravity.", part::air, of_vehicle<farthest_wing>},
      {"throttle", "How far a floored pedal opens it, from 0 to 1.", part::throttle,
       of_vehicle<throttle_opening>},
      {"torque_nm", "About the engine's best between idle and the limiter.", part::engine,
       of_vehicle<best_torque>},
      {"coast_torque_nm", "With the throttle shut, at half the limiter; negative where the engine brakes.",
       part::coast, of_vehicle<coasting>},
      {"engine_life_s", "At half the limiter.", part::damage, of_vehicle<engine_life>},
      {"fuel_life_s", "At full throttle and half the limiter, without boost.", part::fuel,
       of_vehicle<fuel_life>},
      {"shift_s", "How long an upshift stays in neutral; 0 with one gear.", part::gearing,
       of_vehicle<shift_time>},
      {"launch_kmh", "The best speed within 20 s from rest, on cold tyres.",
       moving | part::engine | part::gearing, when_standing<launch_speed>},
      {"braking_g", "The mean from 100 km/h, on cold tyres.", moving | part::brakes,
       when_standing<braking_g>},
      {"cornering_g", "At 80 km/h, on cold tyres.", moving | part::links | part::alignment,
       when_standing<cornering_g>},
  });
  return gauges;
}

std::span<const Gauge, axle_gauge_count> axle_gauges() {
  static constexpr auto gauges = std::to_array<Gauge>({
      {"radius_m", "Of the tyres that the car starts on.", part::wheels, of_axle<tyre_radius>, true},
      {"load_n", "On one wheel at rest, with fuel, as if the car had no floor.", part::mass | part::layout,
       when_standing<wheel_load>},
      {"load_on_tyres", "The share of that load that the floor leaves to the tyres.", standing | part::floor,
       when_standing<load_on_tyres>},
      {"hub_rise_m", "From its design position, at rest.", standing, when_standing<hub_rise>, true},
      {"loose_motions", "Ways in which the links let the hub move, and should not.", part::links,
       of_axle<loose_motions>, true},
      {"upward_share", "Of the hub's one motion: 1 is straight up, and 0 is a hub that cannot rise.",
       part::links, of_axle<upward_share>, true},
      {"toe_out_degrees", "At rest.", standing | part::links | part::alignment, when_standing<toe_at_rest>,
       true},
      {"camber_degrees", "At rest.", standing | part::links | part::alignment, when_standing<camber_at_rest>,
       true},
      {"shake_m_s", "A hub's greatest speed after a knock of 1 m/s, in the game's steps of 3 ms.",
       standing | part::dampers | part::inertia, when_standing<shake>, true},
      {"grip", "The cold tyre's greatest force over its load.", part::grip, when_standing<greatest_grip>,
       true},
      {"heat_per_step",
       "The greatest share of a difference in temperature that a tyre passes on in one step.", part::heat,
       of_axle<heat_per_step>, true},
  });
  return gauges;
}

}  // namespace scrutineer::drive
