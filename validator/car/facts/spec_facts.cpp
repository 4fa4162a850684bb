#include <optional>
#include <string_view>

#include "car/drive/figures.hpp"
#include "car/facts/physics_facts.hpp"
#include "car/physics/aero.hpp"
#include "car/physics/chassis.hpp"
#include "car/physics/engine.hpp"
#include "car/physics/gearing.hpp"

namespace scrutineer::expr {

using facts::Specs;
using model::Car;
using physics::Axle;
using physics::Dyno;
using physics::Figure;

namespace {

constexpr double aero_kmh = 200;
constexpr double bytes_per_megabyte = 1 << 20;

template <physics::Boost boost = physics::Boost::as_it_starts>
const Dyno& dyno(const Specs& specs, Context& context) {
  return facts::once(*specs.car, context, [](const Car& car) { return physics::run_dyno(car, boost); });
}

Axle front(const Specs& specs) { return {*specs.car, Axle::End::front}; }
Axle rear(const Specs& specs) { return {*specs.car, Axle::End::rear}; }

Figure speed_in_top_gear(const Car& car) {
  Figure top = physics::gear_count(car).with(std::nullopt);
  for (const Figure& speed : physics::gear_speeds(car)) {
    if (speed.value_or(0) > top.value_or(0)) top = speed;
  }
  return top;
}

template <typename Measure>
Figure of_main_model(const Car& car, Measure measure) {
  // Car::lods() would read the other LODs too.
  const model::Key* name = car.key("lods.ini", "LOD_0", "FILE");
  const model::Loaded<model::Scene> main =
      name != nullptr ? car.model(car.file(name->value())) : car.lods().front();
  if (main.value == nullptr)
    return Figure::unknown(main.cause != nullptr ? main.cause : model::causes::missing);
  if (main.value->read.is_protected) return Figure::unknown(model::causes::protected_model);
  return Figure(measure(*main.value)).if_positive();
}

double texture_megabytes(const model::Scene& scene) {
  double bytes = 0;
  for (const formats::Kn5Texture& texture : scene.read.textures) bytes += texture.size;
  return bytes / bytes_per_megabyte;
}

const physics::AirForces& air_forces(const Specs& specs, Context& context) {
  return facts::once(*specs.car, context, [](const Car& car) { return physics::air_forces(car, aero_kmh); });
}

const drive::Figures& road_test(const Specs& specs, Context& context) {
  return facts::once(*specs.car, context, [](const Car& car) { return drive::road_test(car); });
}

/// For a figure that takes long, so that a rule that asks for it again and again stays quick.
template <typename Compute>
Field slow_figure(std::string_view name, std::string_view doc, Compute /*compute*/) {
  return field(name, doc, [](const Specs& it, Context& context) -> const Figure& {
    return facts::once(*it.car, context, Compute{});
  });
}

}  // namespace

template <>
const ObjectType& object_type<Specs>() {
  static const ObjectType type{
      .name = "specs",
      .doc = "The car in figures. One that cannot be had is absent.",
      .fields =
          {
              field("mass_kg", "TOTALMASS: with the driver, without fuel.",
                    [](const Specs& it) { return physics::total_mass(*it.car); }),
              field("power_kw", "The engine's peak at the wheels, at steady boost in its best gear.",
                    [](const Specs& it, Context& context) { return dyno(it, context).power; }),
              field("power_rpm", "Where it peaks.",
                    [](const Specs& it, Context& context) { return dyno(it, context).power_rpm; }),
              field("torque_nm", "The engine's highest, in any gear.",
                    [](const Specs& it, Context& context) { return dyno(it, context).torque; }),
              field("torque_rpm", "Where it peaks.",
                    [](const Specs& it, Context& context) { return dyno(it, context).torque_rpm; }),
              field("boost_bar", "The highest of all turbos together.",
                    [](const Specs& it, Context& context) { return dyno(it, context).boost; }),
              field("full_boost_power_kw", "The peak with adjustable turbos turned right up; else power_kw.",
                    [](const Specs& it, Context& context) {
                      return dyno<physics::Boost::turned_up>(it, context).power;
                    }),
              field("full_boost_torque_nm", "Likewise.",
                    [](const Specs& it, Context& context) {
                      return dyno<physics::Boost::turned_up>(it, context).torque;
                    }),
              field("kw_per_tonne", "power_kw over the mass.",
                    [](const Specs& it, Context& context) {
                      return 1000 * dyno(it, context).power / physics::total_mass(*it.car);
                    }),
              slow_figure("electric_kw", "The peaks of the ERS or KERS motors, added up.",
                          [](const Car& car) { return physics::electric_power(car); }),
              field("front_weight_share", "CG_LOCATION.",
                    [](const Specs& it) { return front(it).weight_share(); }),
              field("wheelbase_m", "WHEELBASE.", [](const Specs& it) { return physics::wheelbase(*it.car); }),
              field("front_track_m", "TRACK.", [](const Specs& it) { return front(it).track(); }),
              field("rear_track_m", "Likewise.", [](const Specs& it) { return rear(it).track(); }),
              field("drive", "RWD, FWD or AWD.",
                    [](const Specs& it, Context& context) {
                      const std::string_view wheels = physics::driven_wheels(*it.car);
                      return facts::unknown_or(it.car->script("drivetrain.ini").cause, context,
                                               wheels.empty() ? std::nullopt : std::optional(wheels));
                    }),
              field("gears", "Forward gears.", [](const Specs& it) { return physics::gear_count(*it.car); }),
              slow_figure("top_speed_gearing_kmh", "In the longest gear, at the limiter.",
                          [](const Car& car) { return speed_in_top_gear(car); }),
              field("top_speed_drag_kmh",
                    "The highest that full throttle holds in any gear, against air and tyres.",
                    [](const Specs& it, Context& context) { return road_test(it, context).top_speed_kmh; }),
              field("front_tyre_width_m", "Of the compound that the car starts on.",
                    [](const Specs& it) { return front(it).tyre().width(); }),
              field("rear_tyre_width_m", "Likewise.",
                    [](const Specs& it) { return rear(it).tyre().width(); }),
              field("front_tyre_radius_m", "Likewise.",
                    [](const Specs& it) { return front(it).tyre().radius(); }),
              field("rear_tyre_radius_m", "Likewise.",
                    [](const Specs& it) { return rear(it).tyre().radius(); }),
              field("fuel_l", "What the tank holds.",
                    [](const Specs& it) { return physics::tank_size(*it.car); }),
              field("downforce_n", "At 200 km/h; negative for lift.",
                    [](const Specs& it, Context& context) { return air_forces(it, context).downforce; }),
              field("drag_n", "At 200 km/h.",
                    [](const Specs& it, Context& context) { return air_forces(it, context).drag; }),
              field("front_ride_frequency_hz", "On the corner springs alone.",
                    [](const Specs& it) { return front(it).ride_frequency(); }),
              field("rear_ride_frequency_hz", "Likewise.",
                    [](const Specs& it) { return rear(it).ride_frequency(); }),
              field("ride_height_front_m", "Of the PICKUP point above the road, at rest with fuel.",
                    [](const Specs& it, Context& context) {
                      return road_test(it, context).ride_height[drive::front];
                    }),
              field("ride_height_rear_m", "Likewise.",
                    [](const Specs& it, Context& context) {
                      return road_test(it, context).ride_height[drive::rear];
                    }),
              field("accel_0_100_s", "From rest to 100 km/h, without an electric motor.",
                    [](const Specs& it, Context& context) { return road_test(it, context).seconds_to_100; }),
              field("braking_100_0_m", "From 100 km/h to rest.",
                    [](const Specs& it, Context& context) { return road_test(it, context).braking_metres; }),
              field("lateral_g", "In a steady corner at 80 km/h.",
                    [](const Specs& it, Context& context) { return road_test(it, context).lateral_g; }),
              field("triangles", "Of the main model.",
                    [](const Specs& it) {
                      return of_main_model(*it.car, [](const model::Scene& scene) {
                        return static_cast<double>(scene.nodes[0].triangles);
                      });
                    }),
              field("texture_mb", "The textures in the main model, as stored.",
                    [](const Specs& it) { return of_main_model(*it.car, texture_megabytes); }),
          },
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
