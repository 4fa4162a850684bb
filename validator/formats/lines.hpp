#pragma once

#include <string_view>

namespace scrutineer::formats {

/// Calls `visit(line, number)` for each line. As in the game, only LF ends one; a CR before it is dropped.
template <typename Visit>
void for_each_line(std::string_view text, Visit visit) {
  for (int number = 1; !text.empty(); ++number) {
    const size_t end = text.find('\n');
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    visit(line, number);
  }
}

}  // namespace scrutineer::formats
