#pragma once

#include "csp/config/config.hpp"
#include "csp/conventions.hpp"

namespace scrutineer::csp {

/// Records the problems of a config's expansion, with the reason why each unknown name is unknown.
/// `of_car` is the car's own config, if this is a skin's.
void record_problems(Config& config, const Config* of_car, const Conventions& conventions, Record& record);

}  // namespace scrutineer::csp
