#pragma once

#include <optional>
#include <string>

#include "core/location.hpp"

namespace scrutineer::report {

/// A source line in three raw pieces, cut down to what is near the culprit.
struct Excerpt {
  std::string before;
  std::string culprit;  ///< Empty where something is missing, or the column is unknown.
  std::string after;
};

/// Empty where there is no line, or a blank one.
std::optional<Excerpt> excerpt_of(const Location& location);

}  // namespace scrutineer::report
