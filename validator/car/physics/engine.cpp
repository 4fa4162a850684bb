#include "car/physics/engine.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "car/physics/controller.hpp"
#include "car/physics/gearing.hpp"
#include "core/format.hpp"

namespace scrutineer::physics {
namespace {

constexpr double finest_step = 25;
constexpr double most_steps = 400;
constexpr int most_corners = 600;

struct Turbo {
  double max_boost = 0;
  double wastegate = 0;
  double setting = 1;
  double reference_rpm = 0;
  double gamma = 0;
  bool spools = true;
  std::optional<Controller> boost_controller;
  std::optional<Controller> wastegate_controller;

  double boost(const Running& running, double gas) const {
    if (!spools) return 0;
    const double drive = reference_rpm > 0 ? std::min(1.0, gas * running.rpm / reference_rpm) : 1;
    const double made =
        (boost_controller ? boost_controller->at(running) : max_boost) * std::pow(drive, gamma);
    const double gate = wastegate_controller ? wastegate_controller->at(running) : wastegate;
    return gate != 0 ? std::min(made, gate * setting) : made;
  }
};

/// Where a sweep stops: at even steps, and at the corners of the LUTs, since peaks lie there.
std::vector<double> stops(double top_rpm, const std::vector<const Lookup*>& lookups) {
  std::vector<double> rpms;
  const double step = finest_step * std::ceil(top_rpm / most_steps / finest_step);
  for (int index = 0; index <= most_steps && index * step < top_rpm; ++index) rpms.push_back(index * step);
  rpms.push_back(top_rpm);
  const std::ptrdiff_t even_stops = std::ssize(rpms);
  for (const Lookup* lookup : lookups) {
    for (const Lookup::Point& point : lookup->points()) {
      if (std::ssize(rpms) - even_stops == most_corners) break;
      if (point.x > 0 && point.x < top_rpm) rpms.push_back(point.x);
    }
  }
  std::sort(rpms.begin() + even_stops, rpms.end());
  std::ranges::inplace_merge(rpms, rpms.begin() + even_stops);
  rpms.erase(std::unique(rpms.begin(), rpms.end()), rpms.end());
  return rpms;
}

class Engine {
 public:
  Engine(const model::Car& car, Boost boost)
      : lookups_(car),
        data_(car, "engine.ini", "ENGINE_DATA"),
        header_(car, "engine.ini", "HEADER"),
        torque_(&lookups_.of(header_.key("POWER_CURVE"))),
        top_rpm_(highest_rpm(car)),
        inputs_(top_rpm_) {
    inputs_.rest_on(header_.key("POWER_CURVE"));
    read_throttle(car);
    read_coast(car);
    for (const Values& turbo : numbered(car, "engine.ini", "TURBO_")) read_turbo(car, turbo, boost);
  }

  /// The keys that every result rests on.
  const Figure& inputs() const { return inputs_; }
  double idle_rpm() const { return idle_rpm_; }
  double opening() const { return std::max(low_rpm_gas_, high_rpm_gas_); }

  std::vector<double> rpms() const {
    if (torque_->empty() || !top_rpm_.value()) return {};
    std::vector<const Lookup*> lookups{torque_};
    for (const Stage* stage : stages()) {
      if (stage->by_rpm() != nullptr) lookups.push_back(stage->by_rpm());
    }
    std::vector<double> all = stops(top_rpm_.value_or(0), lookups);
    const auto above_idle = std::ranges::lower_bound(all, idle_rpm_);
    if (idle_rpm_ > 0 && above_idle != all.end() && *above_idle != idle_rpm_)
      all.insert(above_idle, idle_rpm_);
    return all;
  }

  bool follows_gear() const {
    return std::ranges::any_of(stages(), [](const Stage* stage) { return stage->follows_gear(); });
  }

  double boost(const Running& running) const {
    double sum = 0;
    for (const Turbo& turbo : turbos_) sum += turbo.boost(running, gas(running.rpm));
    return sum;
  }

  DynoPoint point_at(double rpm, double boost) const {
    const double unboosted = torque_->at(rpm);
    const double pedal = gas(rpm);
    const auto delivered = [&](double full) {
      return pedal >= 1 ? full : coast(rpm) + (full - coast(rpm)) * pedal;
    };
    return {rpm, delivered(unboosted * (1 + boost)), delivered(unboosted)};
  }

 private:
  void read_throttle(const model::Car& car) {
    const auto floored = [](const Lookup& lookup) { return std::clamp(lookup.at(100) / 100, 0.0, 1.0); };
    if (const model::File* file = car.data.find("throttle.lut")) {
      const Lookup pedal(car.curve(*file, nullptr).value);
      if (!pedal.empty()) low_rpm_gas_ = high_rpm_gas_ = floored(pedal);
    }
    const Values response(car, "engine.ini", "THROTTLE_RESPONSE");
    if (const Lookup& pedal = lookups_.of(response.key("LUT")); !pedal.empty()) {
      high_rpm_gas_ = floored(pedal);
      response_rpm_ = response.number("RPM_REFERENCE").value_or(0);
    }
  }

  void read_coast(const model::Car& car) {
    idle_rpm_ = data_.integer("MINIMUM").or_default(default_idle_rpm).value_or(0);
    if (header_.text("COAST_CURVE") != "FROM_COAST_REF") return;
    const Values reference(car, "engine.ini", "COAST_REF");
    coast_ = {reference.number("RPM").value_or(0), reference.number("TORQUE").value_or(0),
              reference.number("NON_LINEARITY").value_or(0)};
  }

  void read_turbo(const model::Car& car, const Values& values, Boost boost) {
    const auto read = [&](const Figure& figure) {
      inputs_.rest_on(figure);
      return figure.value_or(0);
    };
    const bool turned_down =
        boost == Boost::as_it_starts && values.integer("COCKPIT_ADJUSTABLE").value_or(0) != 0;
    const size_t index = turbos_.size();
    turbos_.push_back(
        {.max_boost = read(values.number("MAX_BOOST")),
         .wastegate = read(values.number("WASTEGATE")),
         .setting = turned_down ? read(data_.number("DEFAULT_TURBO_ADJUSTMENT")) : 1,
         .reference_rpm = read(values.number("REFERENCE_RPM")),
         .gamma = read(values.number("GAMMA")),
         .spools = read(values.number("LAG_UP")) < 1,
         .boost_controller = read_controller(car, formatted("ctrl_turbo{}.ini", index), lookups_),
         .wastegate_controller = read_controller(car, formatted("ctrl_wastegate{}.ini", index), lookups_)});
  }

  std::vector<const Stage*> stages() const {
    std::vector<const Stage*> all;
    for (const Turbo& turbo : turbos_) {
      for (const std::optional<Controller>* controller :
           {&turbo.boost_controller, &turbo.wastegate_controller}) {
        if (!controller->has_value()) continue;
        for (const Stage& stage : (*controller)->stages) all.push_back(&stage);
      }
    }
    return all;
  }

  double gas(double rpm) const {
    return std::lerp(low_rpm_gas_, high_rpm_gas_, rpm < response_rpm_ ? rpm / response_rpm_ : 1);
  }

  double coast(double rpm) const { return coast_.torque_at(rpm, idle_rpm_); }

  Lookups lookups_;
  Values data_;
  Values header_;
  const Lookup* torque_;
  Figure top_rpm_;
  Figure inputs_;
  std::vector<Turbo> turbos_;
  double low_rpm_gas_ = 1;
  double high_rpm_gas_ = 1;
  double response_rpm_ = 0;
  double idle_rpm_ = 0;
  Coast coast_;
};

Figure motor_power(const model::Car& car, const Values& motor, std::optional<double> top_rpm) {
  const model::Key* name = motor.key("TORQUE_CURVE");
  const Lookup torque(car, name);
  double peak = 0;
  const double top = top_rpm.value_or(torque.last_input());
  if (top > 0) {
    for (const double rpm : stops(top, {&torque})) peak = std::max(peak, torque.at(rpm) * rpm);
  }
  return Figure(peak / newton_metre_rpm_per_kilowatt).rest_on(name);
}

}  // namespace

Dyno run_dyno(const model::Car& car, Boost boost) {
  const Engine engine(car, boost);
  const std::vector<double> rpms = engine.rpms();
  const int gears = engine.follows_gear() ? static_cast<int>(gear_count(car).value_or(1)) : 1;
  Dyno dyno;
  DynoPoint most_power;
  DynoPoint most_torque;
  double most_boost = 0;
  for (int gear = 1; gear <= gears; ++gear) {
    const double kmh_per_rpm = speed_per_rpm(car, gear).value_or(0);
    const double power_below = most_power.kilowatts();
    std::vector<DynoPoint> curve;
    curve.reserve(rpms.size());
    for (const double rpm : rpms) {
      const double pressure = engine.boost({rpm, static_cast<double>(gear), rpm * kmh_per_rpm});
      const DynoPoint point = engine.point_at(rpm, pressure);
      if (!std::isfinite(point.kilowatts())) continue;
      curve.push_back(point);
      if (point.kilowatts() > most_power.kilowatts()) most_power = point;
      if (rpm < std::min(engine.idle_rpm(), rpms.back())) continue;
      if (point.torque > most_torque.torque) most_torque = point;
      most_boost = std::max(most_boost, pressure);
    }
    if (gear > 1 && most_power.kilowatts() <= power_below) continue;
    dyno.curve = std::move(curve);
    dyno.gear = gears > 1 ? gear : 0;
  }
  const Figure& inputs = engine.inputs();
  const bool runs = most_power.kilowatts() > 0;
  const auto result = [&](double value) { return inputs.with(runs ? std::optional(value) : std::nullopt); };
  dyno.power = result(most_power.kilowatts());
  dyno.power_rpm = result(most_power.rpm);
  dyno.torque = result(most_torque.torque);
  dyno.torque_rpm = result(most_torque.rpm);
  dyno.boost = result(most_boost).if_positive();
  return dyno;
}

FullThrottle full_throttle(const model::Car& car) {
  const auto engine = std::make_shared<const Engine>(car, Boost::as_it_starts);
  return {[engine](const Running& running) {
            return engine->point_at(running.rpm, engine->boost(running)).torque;
          },
          engine->opening(), engine->inputs()};
}

double Coast::torque_at(double engine_rpm, double idle_rpm) const {
  const auto share = [](double part, double whole) { return whole == 0 ? 0 : part / whole; };
  const double above_idle = std::max(0.0, engine_rpm - idle_rpm);
  const double bend = share(above_idle, non_linearity * rpm);
  return -torque * (share(above_idle, (1 - non_linearity) * rpm - idle_rpm) + bend * bend);
}

Figure electric_power(const model::Car& car) {
  const std::optional<double> engine_rpm = highest_rpm(car).value();
  // Any ers.ini keeps the game from opening kers.ini.
  if (car.data.find("ers.ini") != nullptr) {
    return (motor_power(car, Values(car, "ers.ini", "KINETIC"), engine_rpm) +
            motor_power(car, Values(car, "ers.ini", "FRONT_MOTORS"), std::nullopt))
        .if_positive();
  }
  const Values kers(car, "kers.ini", "KERS");
  return motor_power(car, kers, kers.text("ATTACH") == "WHEELS" ? std::nullopt : engine_rpm).if_positive();
}

}  // namespace scrutineer::physics
