#include "ini/formats/lut_2d.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/lines.hpp"

namespace scrutineer::formats {

Lut2d read_lut_2d(std::string_view text) {
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  Lut2d lut;
  size_t widest = 0;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    const std::vector<std::string_view> words =
        split_words(line.substr(0, std::min({line.find(';'), line.find('#'), line.find("//")})));
    if (words.empty()) return;
    if (lut.across.empty()) {
      lut.across = words;
      return;
    }
    add_line(lut.down, std::string_view(words.front()));
    lut.cells.insert(lut.cells.end(), words.begin() + 1, words.end());
    widest = std::max(widest, words.size());
  });
  // A spreadsheet may have something in the corner above the first column.
  if (widest > 1 && lut.across.size() == widest) lut.across.erase(lut.across.begin());
  return lut;
}

}  // namespace scrutineer::formats
