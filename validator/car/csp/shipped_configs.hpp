#pragma once

#include <vector>

#include "car/model/car.hpp"
#include "csp/config/config.hpp"

namespace scrutineer::csp {

/// The configs that CSP keeps for this car and its skins. The car must have a `game`.
std::vector<Config> shipped_configs(const model::Car& car, const model::PatchConventions& schema);

}  // namespace scrutineer::csp
