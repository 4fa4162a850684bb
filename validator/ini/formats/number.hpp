#pragma once

#include <optional>
#include <string_view>

namespace scrutineer::formats {

struct LeadingNumber {
  double value = 0;
  std::string_view rest;  ///< What the game ignores.
};

/// With no blank or plus sign before it. Empty also for a number that a double cannot hold.
std::optional<LeadingNumber> leading_decimal(std::string_view text);

/// Reads as the game does, with strtod's rules: "0.36 radius" is 0.36, "1,5" is 1. Empty where it throws.
std::optional<LeadingNumber> leading_number(std::string_view text);

/// Reads as the game does for a whole number: "22.6" is 22, "7.2e3" is 7. Empty where it throws, as on ".5"
/// and beyond 32 bits.
std::optional<LeadingNumber> leading_integer(std::string_view text);

}  // namespace scrutineer::formats
