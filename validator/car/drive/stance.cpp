#include "car/drive/stance.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace scrutineer::drive {
namespace {

using physics::gravity;

constexpr double fuel_density = 0.74;
constexpr double fixed_stop_rate = 500'000;

double coil_force(const Spring& spring, double squeeze) {
  return std::max(0.0, (spring.rate + spring.progression * squeeze) * std::max(squeeze, 0.0));
}

double packer_force(const Spring& spring, double squeeze) {
  return spring.packer_range != 0 ? spring.stop_rate * std::max(0.0, squeeze - spring.packer_range) : 0;
}

double past_stops(const Spring& spring, double rise, bool zero_is_none) {
  double past = 0;
  if (rise > spring.stop_up && (spring.stop_up != 0 || !zero_is_none)) past += rise - spring.stop_up;
  if (rise < -spring.stop_down && (spring.stop_down != 0 || !zero_is_none)) past += rise + spring.stop_down;
  return past;
}

double heave_force(const Axle& axle, double rise) {
  const Spring& heave = axle.heave;
  if (!axle.has_heave || heave.rate == 0) return 0;
  const double squeeze = rise + heave.rod_length + (axle.spring.rate != 0 ? axle.spring.rod_length : 0);
  return coil_force(heave, squeeze) + packer_force(heave, squeeze) +
         past_stops(heave, rise, true) * heave.stop_rate;
}

double damper_force(const Spring& spring, double speed) {
  const Spring::Damper& damper = speed > 0 ? spring.bump : spring.rebound;
  const double slow = std::min(std::abs(speed), damper.threshold);
  const double force =
      slow * damper.slow + (std::abs(speed) - slow) * (damper.fast != 0 ? damper.fast : damper.slow);
  return speed > 0 ? force : -force;
}

/// The share of the hub's rise by which a strut is squeezed.
double strut_tilt(const Axle& axle) {
  const auto& [top, foot] = axle.strut;
  const double x = top[0] - foot[0];
  const double y = top[1] - foot[1];
  const double z = top[2] - foot[2];
  const double length = std::sqrt(x * x + y * y + z * z);
  return length > 0 ? std::abs(y) / length : 1;
}

/// The least rise at which the springs give this force.
double rise_under(const Axle& axle, double force) {
  const auto carries = [&](double rise) {
    return spring_force(axle, rise) + heave_force(axle, rise) > force;
  };
  // From the inside outwards, since a spring with a falling rate gives way again further on.
  constexpr double farthest = 50;
  double low = -0.05;
  double high = 0.05;
  while (high < farthest && !carries(high)) high *= 2;
  while (low > -farthest && carries(low)) low *= 2;
  constexpr int halvings = 24;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (carries(middle) ? high : low) = middle;
  }
  return high;
}

/// A lower edge of a floor box.
struct Edge {
  double front_share = 0;
  double clearance = 0;
  double force = 0;
};

std::vector<Edge> floor_edges(const Vehicle& vehicle, const Stance& stance) {
  std::vector<Edge> edges;
  for (const Box& box : vehicle.floor) {
    if (std::ranges::min(box.size) <= 0) continue;
    for (const double z : {box.centre[2] + box.size[2] / 2, box.centre[2] - box.size[2] / 2}) {
      const double height = stance.attitude.cg_height - stance.attitude.rake * z;
      edges.push_back({(z - vehicle.z(rear)) / vehicle.wheelbase, height + box.centre[1] - box.size[1] / 2});
    }
  }
  return edges;
}

/// Something that moves in one way, on both sides of an axle alike or on each against the other.
struct Mode {
  double mass = 0;
  double place = 0;
  double speed = 0;

  void push(double force) {
    speed += force / mass * game_step;
    place += speed * game_step;
  }
};

}  // namespace

double spring_force(const Axle& axle, double rise) {
  const Spring& spring = axle.spring;
  if (axle.type == Axle::Type::strut) {
    const double tilt = strut_tilt(axle);
    const double squeeze = rise * tilt + spring.rod_length;
    return (coil_force(spring, squeeze) + packer_force(spring, squeeze)) * tilt +
           past_stops(spring, rise, false) * fixed_stop_rate;
  }
  const double squeeze = rise + spring.rod_length;
  const double coil = coil_force(spring, squeeze);
  if (spring.rate == 0 || axle.type == Axle::Type::multilink) return coil;
  if (axle.type == Axle::Type::live) return coil + past_stops(spring, rise, true) * fixed_stop_rate;
  return coil + packer_force(spring, squeeze) + past_stops(spring, rise, true) * spring.stop_rate;
}

std::optional<Stance> settle(const Vehicle& vehicle, std::array<double, 2> pressed) {
  if (!(vehicle.body_mass() > 0 && vehicle.wheelbase > 0)) return std::nullopt;
  const double fuel = std::max(vehicle.fuel, 0.0) * fuel_density;
  const double fuel_in_front = (vehicle.tank[2] - vehicle.z(rear)) / vehicle.wheelbase;
  Stance stance{.mass = vehicle.total_mass + fuel};
  for (const size_t end : {front, rear}) {
    const Axle& axle = vehicle.axles[end];
    if (axle.type == Axle::Type::other || axle.tyre.radius <= 0 || axle.tyre.rate <= 0) return std::nullopt;
    Corner& corner = stance.corners[end];
    corner.sprung_mass = (vehicle.body_mass() * vehicle.share(end) +
                          fuel * (end == front ? fuel_in_front : 1 - fuel_in_front)) /
                         2;
    if (!(corner.sprung_mass > 0)) return std::nullopt;
    const double weight = std::max(0.0, corner.sprung_mass * gravity + pressed[end]);
    corner.load = weight + axle.corner_hub_mass() * gravity;
    corner.rise = rise_under(axle, weight);
    corner.height = axle.tyre.radius - corner.load / axle.tyre.rate - axle.base_y - corner.rise;
  }
  const double drop = stance.corners[rear].height - stance.corners[front].height;
  stance.attitude = {stance.corners[rear].height - drop * vehicle.front_share, drop / vehicle.wheelbase};
  return stance;
}

std::optional<double> floor_clearance(const Vehicle& vehicle, const Stance& stance) {
  const std::vector<Edge> edges = floor_edges(vehicle, stance);
  if (edges.empty()) return std::nullopt;
  return std::ranges::min(edges, {}, &Edge::clearance).clearance;
}

double load_on_tyres(const Vehicle& vehicle, const Stance& stance, size_t end) {
  std::vector<Edge> edges = floor_edges(vehicle, stance);
  if (std::ranges::none_of(edges, [](const Edge& edge) { return edge.clearance < 0; })) return 1;
  // Each axle is taken as one even spring, from where it stands to where its wheels hang free.
  std::array<double, 2> give{};
  for (const size_t at : {front, rear}) {
    const Corner& corner = stance.corners[at];
    const Axle& axle = vehicle.axles[at];
    give[at] = (corner.rise - std::max(rise_under(axle, 0), -1.0)) / corner.load + 1 / axle.tyre.rate;
  }
  // Each edge in turn takes just the force that lifts it to the road.
  constexpr int rounds = 40;
  std::array<double, 2> relief{};
  for (int round = 0; round < rounds; ++round) {
    for (Edge& edge : edges) {
      const double a = edge.front_share;
      const double b = 1 - a;
      const double gap = edge.clearance + a * relief[front] * give[front] + b * relief[rear] * give[rear];
      const double more = std::max(-edge.force, -gap / (a * a * give[front] + b * b * give[rear]));
      edge.force += more;
      relief = {relief[front] + a * more, relief[rear] + b * more};
    }
  }
  return std::max(0.0, 1 - relief[end] / stance.corners[end].load);
}

double shake(const Vehicle& vehicle, const Stance& stance, size_t end) {
  constexpr int steps = 100;
  constexpr double flown_apart = 1000;
  const Axle& axle = vehicle.axles[end];
  const Corner& corner = stance.corners[end];
  const double hub_mass = axle.corner_hub_mass();
  const double lever = axle.spring_place;
  Mode hubs{.mass = hub_mass, .speed = 0.5};
  Mode hubs_roll = hubs;
  Mode body{.mass = corner.sprung_mass};
  Mode body_roll{.mass = vehicle.moment_of_inertia(2) / (axle.track * axle.track)};
  Mode sideways{.mass = hub_mass, .speed = axle.leaf_rate != 0 ? 0.1 : 0};
  const double at_rest = spring_force(axle, corner.rise) + heave_force(axle, corner.rise);
  double fastest = 0;
  for (int step = 0; step < steps; ++step) {
    const double rise = corner.rise + hubs.place - body.place;
    const double speed = hubs.speed - body.speed;
    const double twist = hubs_roll.place - body_roll.place;
    const double twisting = hubs_roll.speed - body_roll.speed;
    const auto spring = [&](double side) {
      return spring_force(axle, rise + side * lever * twist) +
             damper_force(axle.spring, speed + side * lever * twisting);
    };
    const auto road = [&](double side) {
      const double squashed = corner.load - axle.tyre.rate * (hubs.place + side * hubs_roll.place);
      return squashed > 0
                 ? std::max(0.0, squashed - axle.tyre.damping * (hubs.speed + side * hubs_roll.speed))
                 : 0;
    };
    const std::array springs{spring(1), spring(-1)};
    const std::array roads{road(1), road(-1)};
    const double lifting = (springs[0] + springs[1]) / 2 + heave_force(axle, rise) - at_rest +
                           (axle.has_heave ? damper_force(axle.heave, speed) : 0);
    const double rolling = lever * (springs[0] - springs[1]) / 2 + 2 * std::max(axle.anti_roll, 0.0) * twist;
    hubs.push((roads[0] + roads[1]) / 2 - corner.load - lifting);
    hubs_roll.push((roads[0] - roads[1]) / 2 - rolling);
    body.push(lifting);
    body_roll.push(rolling);
    sideways.push(-axle.leaf_rate * sideways.place);
    const double now = std::abs(hubs.speed) + std::abs(hubs_roll.speed) + std::abs(sideways.speed);
    if (!(now < flown_apart)) return flown_apart;
    fastest = std::max(fastest, now);
  }
  return fastest;
}

}  // namespace scrutineer::drive
