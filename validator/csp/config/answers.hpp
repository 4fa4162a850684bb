#pragma once

#include <functional>
#include <string>

#include "csp/language/ended_sections.hpp"

namespace scrutineer::csp {

using FindDataFile = std::function<const model::File*(std::string_view name)>;

/// Answers a config's `read(path)` from the car, and as the newest CSP would.
Reader answers(std::string car_id, const model::File& config, FindDataFile find_data_file);

}  // namespace scrutineer::csp
