#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::drive {

/// What the sample car has for a key: in that section, or else in the first one of the file that has it.
/// Empty where it has no such key.
std::vector<double> usual_numbers(std::string_view file, std::string_view section, std::string_view key);

}  // namespace scrutineer::drive
