#include "ini/formats/guids.hpp"

#include <algorithm>

#include "asset/text_damage.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/lines.hpp"

namespace scrutineer::formats {

std::vector<GuidLine> read_guids(std::string_view text) {
  constexpr std::string_view shape = "{xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx} ";
  const auto fits = [](char wanted, char c) {
    return wanted == 'x' ? is_digit(c) || (c >= 'a' && c <= 'f') : wanted == c;
  };
  if (looks_like_utf16(text)) return {};
  refuse_merge_conflict(text);
  refuse_zero_bytes(text);
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  std::vector<GuidLine> lines;
  for_each_line(text, [&](std::string_view line, int number) {
    if (trim(line).empty()) return;
    const bool regular = line.size() > shape.size() && !is_blank(line[shape.size()]) &&
                         std::equal(shape.begin(), shape.end(), line.begin(), fits);
    add_line(lines, {number, line, trim(line.substr(line.find('}') + 1)), regular});
  });
  return lines;
}

}  // namespace scrutineer::formats
