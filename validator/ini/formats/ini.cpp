#include "ini/formats/ini.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/lines.hpp"

namespace scrutineer::formats {

std::vector<IniLine> read_ini(std::string_view text) {
  constexpr size_t npos = std::string_view::npos;
  std::vector<IniLine> lines;
  lines.reserve(std::min<size_t>(text.size() / 24, 1024));
  for_each_line(text, [&](std::string_view line, int number) {
    if (line.empty()) return;
    const size_t open = line.find('[');
    const size_t close = open == npos ? npos : line.find(']');
    std::string_view code = line;
    if (close != npos) {
      const std::string_view name = line.substr(open + 1, close > open ? close - open - 1 : npos);
      add_line(lines, {IniLine::Kind::header, number, line, name, {}});
      code = line.substr(0, open);
    }
    code = code.substr(0, code.find(';'));
    if (const size_t equals = code.find('='); equals != npos) {
      add_line(lines, {IniLine::Kind::key, number, line, code.substr(0, equals),
                       trim_right(code.substr(equals + 1))});
    } else if (close == npos) {
      if (code.starts_with(utf8_bom)) code.remove_prefix(utf8_bom.size());
      if (!trim(code).empty()) add_line(lines, {IniLine::Kind::stray, number, line, trim(code), {}});
    }
  });
  return lines;
}

size_t end_of_loose_text(std::string_view text) {
  return std::min(find_invalid_utf8(text), text.find('\x1A'));
}

std::string_view zero_run(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find(std::string_view("\0\0\0\0", 4))));
  return text.substr(0, text.find_first_not_of('\0'));
}

size_t count_control_bytes(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return c > '\0' && c < ' ' && !is_blank(c); });
}

}  // namespace scrutineer::formats
