#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ini/formats/number.hpp"

namespace scrutineer::formats {

/// A line of a LUT or RTO file, or a piece of an inline table.
struct LutRow {
  std::string_view text;
  int line = 0;  ///< 0 in an inline table.
  /// Pieces between separators, not counting those in a comment after the second. The game skips a row of 1.
  int columns = 1;
  std::optional<LeadingNumber> x;
  std::optional<LeadingNumber> y;
  /// Pieces between bars that are not empty, comments included. The game skips a loose row unless there
  /// are 2.
  int parts = 1;
  /// It has a bar, and does not start with a number on each side of the first.
  bool fails_packed = false;
};

/// Rows of `x|y`. The game knows no comments here, so a comment that holds `|` is a row too.
/// Throws ReadError past the limit on lines, as read_inline_table() does.
/// In a loose file the game drops empty pieces, so `|1|2` is a row there.
std::vector<LutRow> read_lut(std::string_view text, bool loose = false);

/// The number of the first line without a bar, at which the game stops reading a list of ratios; else 0.
int end_of_ratios(std::string_view text, bool loose);

bool is_inline_table(std::string_view value);

/// Rows of `(x=y|x=y)`.
std::vector<LutRow> read_inline_table(std::string_view value);

}  // namespace scrutineer::formats
