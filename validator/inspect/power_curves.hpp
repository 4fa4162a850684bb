#pragma once

#include "core/portrait.hpp"
#include "model/car.hpp"

namespace scrutineer::inspect {

/// Fills in the power that engine.ini gives and the power that ui_car.json claims.
void add_power_curves(Portrait& portrait, const model::Car& car);

}  // namespace scrutineer::inspect
