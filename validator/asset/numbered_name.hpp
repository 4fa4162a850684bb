#pragma once

#include <optional>
#include <string_view>

namespace scrutineer::model {

/// The number that a name ends in, and the name without it.
struct NumberedName {
  std::string_view prefix;
  std::optional<double> index;
};

NumberedName split_index(std::string_view name);

}  // namespace scrutineer::model
