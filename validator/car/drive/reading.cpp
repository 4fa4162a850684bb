#include "car/drive/reading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "car/physics/chassis.hpp"
#include "car/physics/gearing.hpp"
#include "core/text.hpp"

namespace scrutineer::drive {
namespace {

using physics::Lookup;
using physics::Values;

constexpr char extended_physics[] = "CSP's extended physics";
constexpr char electric_motor[] = "an electric motor";
constexpr char old_tyres[] = "tyres before version 10";
constexpr char rear_steering[] = "rear-wheel steering";
constexpr char other_suspension[] = "a suspension type that the test drive lacks";

constexpr unsigned every_part = ~0U;
constexpr double most_links = 16;

class VehicleReader {
 public:
  VehicleReader(const model::Car& car, Reading& reading, Inputs inputs)
      : car_(car), reading_(reading), vehicle_(reading.vehicle), lists_(inputs == Inputs::listed) {}

  void read() {
    for (const char* file :
         {"car.ini", "suspensions.ini", "tyres.ini", "engine.ini", "drivetrain.ini", "brakes.ini"}) {
      const model::Loaded<model::Script> script = car_.script(file);
      if (reading_.cause == nullptr) reading_.cause = script.cause;
      if (script.value == nullptr) reading_.is_whole = false;
    }
    if (!reading_.is_whole) return;
    read_body();
    read_engine();
    read_drivetrain();
    read_brakes();
    read_air();
    for (const size_t end : {front, rear}) {
      end_ = end;
      read_axle(vehicle_.axles[end], end == front ? "FRONT" : "REAR");
    }
    const bool takes_heave = std::ranges::all_of(
        vehicle_.axles, [](const Axle& axle) { return axle.type == Axle::Type::wishbones; });
    for (Axle& axle : vehicle_.axles) axle.has_heave = axle.has_heave && takes_heave;
  }

 private:
  /// Makes it the section that the calls below read from.
  bool open(std::string_view file, std::string_view section_name, unsigned of_part) {
    script_ = car_.script(file).value;
    section_ = script_ == nullptr ? nullptr : script_->find(section_name);
    section_name_ = section_name;
    part_ = of_part;
    return section_ != nullptr;
  }

  Values values() const { return {car_, script_->file.name(), section_name_}; }
  const model::Key* find(std::string_view name) const {
    return section_ == nullptr ? nullptr : section_->find(name);
  }
  std::string_view text(std::string_view name) const {
    return find(name) == nullptr ? "" : find(name)->value();
  }
  double version(std::string_view file) const {
    return Values(car_, file, "HEADER").integer("VERSION").value_or(0);
  }

  void list(std::string_view name, std::span<double> numbers, const model::Curve* curve = nullptr,
            std::optional<double> neutral = std::nullopt) {
    if (!lists_) return;
    reading_.inputs.push_back({part_, end_, script_, section_, find(name), curve, section_name_,
                               std::string(name), numbers, neutral});
  }

  /// `fallback` is what the game takes for a key that is 0 or absent.
  void store(std::string_view name, double& number, double value, double fallback) {
    number = value != 0 && std::isfinite(value) ? value : fallback;
    list(name, {&number, 1});
  }

  void number(std::string_view name, double& into, double fallback = 0) {
    const model::Key* key = find(name);
    store(name, into, key == nullptr ? 0 : key->number().value_or(0), fallback);
  }

  void integer(std::string_view name, double& into, double fallback = 0) {
    store(name, into, values().integer(name).value_or(0), fallback);
  }

  void point(std::string_view name, Point& into) {
    const std::array<physics::Figure, 3> parts = values().vector(name);
    into = {parts[0].value_or(0), parts[1].value_or(0), parts[2].value_or(0)};
    list(name, into);
  }

  Lookup lut(std::string_view name, std::span<double> effect = {},
             std::optional<double> neutral = std::nullopt) {
    const model::Key* key = find(name);
    const model::Loaded<model::Curve> curve =
        key == nullptr ? model::Loaded<model::Curve>{} : car_.curve(*key);
    if (curve.cause != nullptr) reading_.gaps.push_back({curve.cause, part_});
    if (key != nullptr || neutral) list(name, effect, curve.value, neutral);
    return Lookup(curve.value);
  }

  /// For what car/physics reads by itself.
  void list_keys(const physics::Figure& inputs, unsigned of_part) {
    if (inputs.cause() != nullptr) reading_.gaps.push_back({inputs.cause(), of_part});
    if (!lists_) return;
    for (const model::Key* key : inputs.keys()) {
      open(key->section->script->file.name(), key->section->name(), of_part);
      list(key->name(), {}, key->number() ? nullptr : car_.curve(*key).value);
    }
  }

  void read_body() {
    open("car.ini", "HEADER", 0);
    if (trim(text("VERSION")).starts_with("extended"))
      reading_.gaps.push_back({extended_physics, every_part});
    if (car_.data.find("ctrl_4ws.ini") != nullptr) reading_.gaps.push_back({rear_steering, 0});
    open("car.ini", "BASIC", part::mass);
    number("TOTALMASS", vehicle_.total_mass);
    vehicle_.inertia_is_explicit = open("car.ini", "EXPLICIT_INERTIA", part::inertia);
    if (!vehicle_.inertia_is_explicit) open("car.ini", "BASIC", part::inertia);
    point("INERTIA", vehicle_.inertia);
    open("car.ini", "CONTROLS", part::steering);
    number("STEER_RATIO", vehicle_.steer_ratio);
    if (lists_) reading_.inputs.back().is_signed = true;
    number("STEER_LOCK", vehicle_.steer_lock);
    number("LINEAR_STEER_ROD_RATIO", vehicle_.rod_ratio, 0.003);
    open("car.ini", "FUEL", part::fuel);
    number("CONSUMPTION", vehicle_.consumption);
    part_ = part::fuel | part::layout;
    number("FUEL", vehicle_.fuel, 30);
    open("car.ini", "FUELTANK", part::layout);
    point("POSITION", vehicle_.tank);
    open("suspensions.ini", "BASIC", part::layout);
    number("WHEELBASE", vehicle_.wheelbase);
    number("CG_LOCATION", vehicle_.front_share);
    const std::vector<Values> boxes = physics::numbered(car_, "colliders.ini", "COLLIDER_");
    vehicle_.floor.resize(boxes.size());
    for (size_t index = 0; index < boxes.size(); ++index) {
      open("colliders.ini", boxes[index].section()->name(), part::floor);
      point("CENTRE", vehicle_.floor[index].centre);
      point("SIZE", vehicle_.floor[index].size);
    }
  }

  void read_engine() {
    vehicle_.engine = physics::full_throttle(car_);
    open("engine.ini", "HEADER", part::engine);
    const size_t power_input = reading_.inputs.size();
    const Lookup torque = lut("POWER_CURVE");
    if (power_input < reading_.inputs.size()) {
      constexpr double usual_torque = 200;
      reading_.inputs.back().strength = torque.at(3 * physics::default_idle_rpm) / usual_torque;
    }
    const bool coasts = text("COAST_CURVE") == "FROM_COAST_REF";
    list_keys(vehicle_.engine.inputs, part::engine);
    if (const model::File* pedal = car_.data.find("throttle.lut"); pedal != nullptr && lists_) {
      reading_.inputs.push_back({.part = part::throttle | part::engine,
                                 .curve = car_.curve(*pedal, nullptr).value,
                                 .numbers = {&vehicle_.engine.opening, 1},
                                 .neutral = 1,
                                 .strength = vehicle_.engine.opening});
    }
    if (car_.data.find("ers.ini") != nullptr || car_.data.find("kers.ini") != nullptr)
      reading_.gaps.push_back({electric_motor, part::engine | part::throttle});
    open("engine.ini", "ENGINE_DATA", part::engine | part::coast);
    integer("MINIMUM", vehicle_.idle_rpm, physics::default_idle_rpm);
    part_ = part::engine | part::damage;
    integer("LIMITER", vehicle_.limiter, torque.last_input());
    part_ = part::inertia | part::gearing;
    number("INERTIA", vehicle_.engine_inertia);
    if (coasts && open("engine.ini", "COAST_REF", part::coast)) {
      number("RPM", vehicle_.coast.rpm);
      number("TORQUE", vehicle_.coast.torque);
      number("NON_LINEARITY", vehicle_.coast.non_linearity);
    }
    if (open("engine.ini", "DAMAGE", part::damage)) {
      number("RPM_THRESHOLD", vehicle_.damage_rpm);
      number("RPM_DAMAGE_K", vehicle_.damage_rate);
    }
  }

  void read_drivetrain() {
    constexpr double most_gears = 32;
    const std::string_view driven = physics::driven_wheels(car_);
    vehicle_.axles[front].driven = driven != "RWD";
    vehicle_.axles[rear].driven = driven != "FWD";
    open("drivetrain.ini", "GEARS", part::gearing);
    integer("COUNT", vehicle_.gear_count);
    number("FINAL", vehicle_.final_drive);
    // First gear is read in any case, so that another COUNT can be tried.
    vehicle_.gears.resize(static_cast<size_t>(std::clamp(vehicle_.gear_count, 1.0, most_gears)));
    for (size_t gear = 0; gear < vehicle_.gears.size(); ++gear)
      number("GEAR_" + std::to_string(gear + 1), vehicle_.gears[gear]);
    open("drivetrain.ini", "GEARBOX", part::gearing);
    number("CHANGE_UP_TIME", vehicle_.shift_ms, 100);
    integer("AUTO_CUTOFF_TIME", vehicle_.cutoff_ms);
    number("INERTIA", vehicle_.gearbox_inertia);
    open("drivetrain.ini", "CLUTCH", part::gearing);
    number("MAX_TORQUE", vehicle_.clutch_torque, 450);
  }

  void read_brakes() {
    open("brakes.ini", "DATA", part::brakes);
    number("MAX_TORQUE", vehicle_.brake_torque);
    number("FRONT_SHARE", vehicle_.brake_share);
    if (car_.data.find("ctrl_ebb.ini") != nullptr) vehicle_.share_by_load = 1;
    if (open("brakes.ini", "EBB", part::brakes)) number("FRONT_SHARE_MULTIPLIER", vehicle_.share_by_load, 1);
    if (open("setup.ini", "FRONT_BIAS", part::brakes)) {
      vehicle_.brake_share_range = {values().number("MIN").value_or(0) / 100,
                                    values().number("MAX").value_or(100) / 100};
    }
    if (!open("brakes.ini", "TEMPS_REAR", part::brakes)) return;
    for (const size_t end : {front, rear}) {
      Brake& brake = vehicle_.axles[end].brake;
      open("brakes.ini", end == front ? "TEMPS_FRONT" : "TEMPS_REAR", part::brakes);
      brake.fades = 1;
      brake.by_heat = lut("PERF_CURVE", {&brake.fades, 1}, 0);
      number("TORQUE_K", brake.heating);
    }
  }

  void read_air() {
    vehicle_.bodywork = std::make_shared<const physics::Bodywork>(car_);
    std::vector<Values> wings = physics::numbered(car_, "aero.ini", "WING_");
    for (const Values& fin : physics::numbered(car_, "aero.ini", "FIN_")) wings.push_back(fin);
    vehicle_.wings.resize(wings.size());
    for (size_t index = 0; index < wings.size(); ++index) {
      open("aero.ini", wings[index].section()->name(), part::air);
      point("POSITION", vehicle_.wings[index]);
    }
    list_keys(vehicle_.bodywork->inputs(), part::air);
  }

  void read_spring(Spring& spring) {
    part_ = part::springs;
    number("SPRING_RATE", spring.rate);
    number("PROGRESSIVE_SPRING_RATE", spring.progression);
    number("ROD_LENGTH", spring.rod_length);
    number("PACKER_RANGE", spring.packer_range);
    number("BUMP_STOP_RATE", spring.stop_rate, 500'000);
    number("BUMPSTOP_UP", spring.stop_up);
    number("BUMPSTOP_DN", spring.stop_down);
    part_ = part::dampers;
    number("DAMP_BUMP", spring.bump.slow);
    number("DAMP_FAST_BUMP", spring.bump.fast);
    number("DAMP_FAST_BUMPTHRESHOLD", spring.bump.threshold, 0.2);
    number("DAMP_REBOUND", spring.rebound.slow);
    number("DAMP_FAST_REBOUND", spring.rebound.fast);
    number("DAMP_FAST_REBOUNDTHRESHOLD", spring.rebound.threshold, 0.2);
  }

  void read_axle(Axle& axle, const std::string& name) {
    using Type = Axle::Type;
    open("car.ini", "RIDE", 0);
    number("PICKUP_" + name + "_HEIGHT", axle.pickup);
    open("suspensions.ini", "ARB", part::dampers);
    number(name, axle.anti_roll);
    axle.has_heave = open("suspensions.ini", "HEAVE_" + name, 0);
    if (axle.has_heave) read_spring(axle.heave);
    open("suspensions.ini", name, part::layout);
    constexpr auto types = std::to_array<std::string_view>({"DWB", "STRUT", "AXLE", "ML"});
    axle.type = static_cast<Type>(std::ranges::find(types, text("TYPE")) - types.begin());
    // The game has no live axle for the front, and stops before there is anything to drive.
    if (axle.type == Type::live && name == "FRONT") axle.type = Type::other;
    if (axle.type == Type::other) reading_.gaps.push_back({other_suspension, every_part});
    number("BASEY", axle.base_y);
    number("TRACK", axle.track);
    part_ = part::mass;
    number("HUB_MASS", axle.hub_mass, axle.type == Type::live ? 0 : 20);
    read_spring(axle.spring);
    part_ = part::links;
    if (axle.type == Type::live) {
      read_live_axle(axle);
    } else if (axle.type != Type::other) {
      read_links(axle);
    }
    const model::Section* compound =
        physics::Axle(car_, end_ == front ? physics::Axle::End::front : physics::Axle::End::rear)
            .tyre()
            .values.section();
    read_tyre(axle.tyre, compound == nullptr ? name : std::string(compound->name()));
  }

  void read_numbered_links(Axle& axle, size_t count, const std::string& prefix, const char* hub_end) {
    axle.links.resize(count);
    for (size_t index = 0; index < count; ++index) {
      point(prefix + std::to_string(index) + "_CAR", axle.links[index].car);
      point(prefix + std::to_string(index) + hub_end, axle.links[index].hub);
    }
  }

  void read_live_axle(Axle& axle) {
    list("TYPE", {});
    open("suspensions.ini", "AXLE", part::links);
    list("LINK_COUNT", {});
    const double count = std::clamp(values().integer("LINK_COUNT").value_or(0), 0.0, most_links);
    read_numbered_links(axle, static_cast<size_t>(count), "J", "_AXLE");
    part_ = part::dampers;
    if (version("suspensions.ini") >= 3) number("LEAF_SPRING_LAT_K", axle.leaf_rate);
    if (version("suspensions.ini") >= 4) number("ATTACH_REL_POS", axle.spring_place);
  }

  void read_links(Axle& axle) {
    part_ = part::alignment;
    number("TOE_OUT", axle.toe);
    number("STATIC_CAMBER", axle.camber);
    part_ = part::links;
    if (axle.type == Axle::Type::multilink) return read_numbered_links(axle, 5, "JOINT", "_TYRE");
    if (version("suspensions.ini") >= 2) number("RIM_OFFSET", axle.rim_offset);
    axle.links.resize(axle.type == Axle::Type::strut ? 3 : 5);
    point("WBCAR_BOTTOM_FRONT", axle.links[0].car);
    point("WBCAR_BOTTOM_REAR", axle.links[1].car);
    point("WBTYRE_BOTTOM", axle.links[0].hub);
    point("WBCAR_STEER", axle.links.back().car);
    point("WBTYRE_STEER", axle.links.back().hub);
    if (axle.type == Axle::Type::strut) {
      part_ = part::links | part::springs;
      point("STRUT_CAR", axle.strut.car);
      point("STRUT_TYRE", axle.strut.hub);
    } else {
      point("WBCAR_TOP_FRONT", axle.links[2].car);
      point("WBCAR_TOP_REAR", axle.links[3].car);
      point("WBTYRE_TOP", axle.links[2].hub);
    }
  }

  void read_tyre(Tyre& tyre, const std::string& name) {
    const double model = version("tyres.ini");
    if (model < 10 && end_ == front) reading_.gaps.push_back({old_tyres, part::grip | part::heat});
    open("tyres.ini", name, part::wheels);
    number("RADIUS", tyre.radius);
    number("ANGULAR_INERTIA", tyre.inertia, 1.2);
    number("RATE", tyre.rate, 220'000);
    number("DAMP", tyre.damping, 400);
    number("PRESSURE_STATIC", tyre.cold_pressure, 26);
    number("PRESSURE_IDEAL", tyre.ideal_pressure, 26);
    number("PRESSURE_SPRING_GAIN", tyre.rate_by_pressure);
    part_ = part::grip;
    read_grip(tyre, model);
    if (!open("tyres.ini", "THERMAL_" + name, part::grip)) return;
    if (const Lookup heat = lut("PERFORMANCE_CURVE", {&tyre.cold_heat, 1}, 1); !heat.empty()) {
      // Tyres warm up as they slide, so a curve that is low only in the cold stops no car.
      constexpr double soon_reached = 60;
      tyre.cold_heat = std::max(heat.at(air_temperature), heat.at(soon_reached));
      tyre.best_heat = std::ranges::max(heat.points(), {}, &Lookup::Point::y).y;
    }
    part_ = part::heat;
    number("SURFACE_TRANSFER", tyre.heat_transfers[0]);
    number("PATCH_TRANSFER", tyre.heat_transfers[1]);
    number("CORE_TRANSFER", tyre.heat_transfers[2]);
    number("INTERNAL_CORE_TRANSFER", tyre.heat_transfers[3]);
  }

  void read_grip(Tyre& tyre, double model) {
    number(model < 5 ? "DX0" : "DX_REF", tyre.along.reference);
    number(model < 5 ? "DY0" : "DY_REF", tyre.across.reference);
    if (model >= 5) {
      number("FZ0", tyre.reference_load);
      number("LS_EXPX", tyre.along.exponent);
      number("LS_EXPY", tyre.across.exponent);
      tyre.along.by_load = lut("DX_CURVE");
      tyre.across.by_load = lut("DY_CURVE");
    }
    if (model >= 10) {
      number("CX_MULT", tyre.slip_stiffness);
      number("RADIUS_ANGULAR_K", tyre.growth);
      number("BRAKE_DX_MOD", tyre.braking_gain);
    }
    if (const Lookup wear = lut("WEAR_CURVE", {&tyre.wear, 1}, 1); !wear.empty())
      tyre.wear = wear.at(1e-3) / 100;
    number("SPEED_SENSITIVITY", tyre.speed_sensitivity);
    number("FRICTION_LIMIT_ANGLE", tyre.limit_angle, 7.5);
    number("DCAMBER_0", tyre.camber_loss[0]);
    number("DCAMBER_1", tyre.camber_loss[1]);
    if (tyre.camber_loss[0] == 0 || tyre.camber_loss[1] == 0) tyre.camber_loss = {0.1, -0.8};
    tyre.by_camber = lut("DCAMBER_LUT");
    number("ROLLING_RESISTANCE_0", tyre.rolling[0]);
    number("ROLLING_RESISTANCE_1", tyre.rolling[1]);
    number("ROLLING_RESISTANCE_SLIP", tyre.rolling_by_slip);
    number("PRESSURE_D_GAIN", tyre.grip_by_pressure);
    number("PRESSURE_RR_GAIN", tyre.rolling_by_pressure);
  }

  const model::Car& car_;
  Reading& reading_;
  Vehicle& vehicle_;
  const bool lists_;
  const model::Script* script_ = nullptr;
  const model::Section* section_ = nullptr;
  std::string section_name_;
  unsigned part_ = 0;
  std::optional<size_t> end_;
};

}  // namespace

std::unique_ptr<Reading> read_vehicle(const model::Car& car, Inputs inputs) {
  auto reading = std::make_unique<Reading>();
  VehicleReader(car, *reading, inputs).read();
  return reading;
}

}  // namespace scrutineer::drive
