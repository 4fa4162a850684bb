#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::formats {

/// Every view points into the text that was read, so it also gives the column.
struct IniLine {
  enum class Kind {
    header,  ///< Opens the section `name`.
    key,
    stray,  ///< Text that is not a comment and that the game ignores.
  };
  Kind kind = Kind::key;
  int number = 0;
  std::string_view text;
  std::string_view name;
  std::string_view value;
};

/// Splits as the game does: brackets anywhere open a section, keys are not trimmed, `;` ends a value.
/// A key that is lost to brackets on its own line follows the header that they make.
/// Throws ReadError past the limit on lines.
std::vector<IniLine> read_ini(std::string_view text);

/// Where the game stops reading a loose text file: the first Ctrl-Z or byte that is not UTF-8, else npos.
size_t end_of_loose_text(std::string_view text);

/// The first run of four or more zero bytes, which no encoding of text has; empty without one.
std::string_view zero_run(std::string_view text);

/// Bytes below 32 other than zero, tab and line ends. Text has next to none.
size_t count_control_bytes(std::string_view text);

}  // namespace scrutineer::formats
