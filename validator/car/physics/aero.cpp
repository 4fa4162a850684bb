#include "car/physics/aero.hpp"

#include <numbers>
#include <optional>

#include "car/physics/chassis.hpp"

namespace scrutineer::physics {
namespace {

constexpr double air_density = 1.2922 - 0.0041 * 20;

}  // namespace

Bodywork::Bodywork(const model::Car& car) : lookups_(car) {
  for (const Values& wing : numbered(car, "aero.ini", "WING_")) add(wing, true);
  for (const Values& fin : numbered(car, "aero.ini", "FIN_")) add(fin, false);
  for (const Values& stage : numbered(car, "aero.ini", "DYNAMIC_CONTROLLER_")) {
    const double index = stage.integer("WING").value_or(0);
    if (index >= 0 && index < static_cast<double>(wings_.size()))
      wings_[static_cast<size_t>(index)].stages.emplace_back(stage, lookups_);
  }
  if (has_wings()) return;
  const Values old_layout(car, "aero.ini", "DATA");
  drag_area_ = read(old_layout.number("REFERENCE_AREA") * old_layout.number("CD"));
}

double Bodywork::read(const Figure& figure) {
  inputs_.rest_on(figure);
  return figure.value_or(0);
}

void Bodywork::add(const Values& values, bool lies_flat) {
  const double area = read(values.number("CHORD") * values.number("SPAN"));
  const std::array<Figure, 3> position = values.vector("POSITION");
  const auto effect = [&](const char* by_angle, const char* by_height, const char* gain, double size) {
    inputs_.rest_on(values.key(by_angle));
    return Effect{&lookups_.of(values.key(by_angle)), &lookups_.of(values.key(by_height)),
                  size * read(values.number(gain))};
  };
  // A fin stands upright, so what would be its downforce pushes sideways.
  wings_.push_back({.angle = read(values.number("ANGLE")),
                    .y = read(position[1]),
                    .z = position[2].value_or(0),
                    .lies_flat = lies_flat,
                    .drag = effect("LUT_AOA_CD", "LUT_GH_CD", "CD_GAIN", area),
                    .downforce = effect("LUT_AOA_CL", "LUT_GH_CL", "CL_GAIN", lies_flat ? area : 0),
                    .stages = {}});
}

double Bodywork::Effect::at(double angle, double height) const {
  return scale * by_angle->at(angle) * (by_height->empty() ? 1 : by_height->at(height));
}

AirLoad Bodywork::at(double kmh, const Attitude& attitude) const {
  AirLoad load{.drag = drag_area_ * air_density / 2};
  for (const Wing& wing : wings_) {
    double angle = wing.angle;
    for (const Stage& stage : wing.stages) angle = stage.limit(stage.apply(angle, {.kmh = kmh}));
    if (wing.lies_flat) angle += attitude.rake * 180 / std::numbers::pi;
    const double height = attitude.cg_height + wing.y - attitude.rake * wing.z;
    const double drag = wing.drag.at(angle, height) * air_density / 2;
    const double downforce = wing.downforce.at(angle, height) * air_density / 2;
    load.drag += drag;
    load.downforce += downforce;
    load.nose_down += downforce * wing.z - drag * wing.y;
  }
  return load;
}

AirForces air_forces(const model::Car& car, double kmh) {
  const Bodywork bodywork(car);
  const AirLoad load = bodywork.at(kmh, {.cg_height = cg_height(car).value_or(0)});
  const double speed = kmh / kmh_per_metre_a_second;
  const Figure& inputs = bodywork.inputs();
  return {inputs.with(load.drag * speed * speed).if_positive(),
          inputs.with(bodywork.has_wings() ? std::optional(load.downforce * speed * speed) : std::nullopt)};
}

}  // namespace scrutineer::physics
