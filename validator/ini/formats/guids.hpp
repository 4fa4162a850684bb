#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::formats {

/// A line of sfx/GUIDs.txt: `{8-4-4-4-12 hex} kind:/path`.
struct GuidLine {
  int number = 0;
  std::string_view text;
  std::string_view path;
  /// Lower-case hex, and the path in the fixed column where the game looks for it.
  bool regular = false;
};

/// UTF-16 has no lines, as for the game; a byte order mark is passed over. Throws ReadError for a damaged
/// file, and past the limit on lines.
std::vector<GuidLine> read_guids(std::string_view text);

}  // namespace scrutineer::formats
