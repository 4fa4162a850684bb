#pragma once

#include <string_view>
#include <vector>

#include "core/errors.hpp"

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

/// Adds what was read from one line. A record takes a hundred times the memory of the shortest line, so the
/// size of the text is no bound. Distinct keys never reach this limit before that of the size.
template <typename Record>
void add_line(std::vector<Record>& records, const Record& record) {
  constexpr size_t most_lines = 2'000'000;
  if (records.size() == most_lines) throw ReadError("it has more than the limit of 2000000 lines");
  records.push_back(record);
}

}  // namespace scrutineer::formats
