#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scrutineer::formats {

/// How a number is written: where the game stops reading it, and what the writer seems to have meant.
struct Numeral {
  std::string digits;  ///< What the game reads, with its sign and exponent.
  std::string rest;    ///< What follows, as UTF-8. Empty if that is only blanks.
  std::string stop;    ///< The first character of `rest`.
  /// The number goes on after `stop`, as in "0,66", "1 200" and "2O0", but not in "1 2nd gear".
  bool runs_on = false;
  /// The value with the decimal point that it lacks: "0.66" for "0,66", and "0.82" for "082".
  std::optional<std::string> with_point;
};

/// Empty for a value that does not start with a number.
std::optional<Numeral> read_numeral(std::string_view value);

}  // namespace scrutineer::formats
