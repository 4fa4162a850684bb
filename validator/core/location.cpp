#include "core/location.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer {

Location locate_text(Location file, std::string_view text, std::string_view part, int line) {
  // A file may be one line of many megabytes, and each finding keeps its own copy.
  constexpr size_t longest_kept_line = 4096;
  const auto begin = static_cast<size_t>(part.data() - text.data());
  size_t line_begin = begin == 0 ? 0 : text.rfind('\n', begin - 1) + 1;
  if (line_begin == 0 && begin >= utf8_bom.size() && text.starts_with(utf8_bom)) line_begin = utf8_bom.size();
  std::string_view source = text.substr(line_begin, text.find('\n', begin) - line_begin);
  if (source.ends_with('\r')) source.remove_suffix(1);
  const size_t before = std::min(begin - line_begin, source.size());

  file.line = line > 0 ? line : 1 + static_cast<int>(std::count(text.data(), part.data(), '\n'));
  file.column = 1 + static_cast<int>(count_characters(source.substr(0, before)));
  file.end_column =
      file.column + std::max(1, static_cast<int>(count_characters(source.substr(before, part.size()))));
  file.source_line = source.substr(0, longest_kept_line);
  if (line_begin > 1 && text[line_begin - 1] == '\n') {
    const std::string_view above = text.substr(0, line_begin - 1);
    file.line_above = trim_right(above.substr(above.rfind('\n') + 1, longest_kept_line));
  }
  file.offset = begin;
  file.length = part.size();
  return file;
}

std::string describe(const Location& location) {
  std::string text = location.path;
  if (!location.inner.empty()) text += " > " + location.inner;
  if (location.line > 0) text += ":" + std::to_string(location.line) + ":" + std::to_string(location.column);
  return text;
}

}  // namespace scrutineer
