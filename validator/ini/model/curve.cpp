#include "ini/model/curve.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::model {

Curve::Curve(const File& source, std::string_view text, const Key* named_by, bool written_inline)
    : file(source),
      key(named_by),
      is_inline(written_inline),
      is_ratios(!is_inline &&
                (lower(file.name()).ends_with(".rto") || (key != nullptr && key->name() == "RATIOS"))) {
  if (looks_like_utf16(text)) {
    unread = text;
    return;
  }
  const bool loose = !is_inline && !file.packed();
  // Unlike an INI, a LUT is read without a decoder, so only a Ctrl-Z ends it early.
  if (loose) unread = text.substr(std::min(text.size(), text.find('\x1A')));
  text.remove_suffix(unread.size());
  const std::vector<formats::LutRow> read =
      is_inline ? formats::read_inline_table(text) : formats::read_lut(text, loose && !is_ratios);
  if (is_ratios) end_line = formats::end_of_ratios(text, loose);
  rows.reserve(read.size());
  const Row* previous = nullptr;
  for (const formats::LutRow& row : read) {
    const bool cut_off = end_line != 0 && row.line >= end_line;
    const bool parsed = is_inline || (loose && !is_ratios ? row.parts == 2 : row.columns > 1);
    // An inline table that has lost a bar has a piece of three parts, and the game stops on that.
    const bool used = parsed && row.x && row.y && (!is_inline || row.parts == 2);
    rows.push_back({this, row, used, previous, parsed && (is_ratios ? !cut_off && !row.y : !used), cut_off});
    if (used) previous = &rows.back();
    point_count += used ? 1 : 0;
  }
}

double Curve::at(double x) const {
  double last = 0;
  for (const Row& row : rows) {
    if (!row.used) continue;
    last = row.read.y->value;
    if (row.read.x->value < x) continue;
    if (row.previous == nullptr) return last;
    const formats::LutRow& before = row.previous->read;
    const double share = (x - before.x->value) / (row.read.x->value - before.x->value);
    return before.y->value + share * (last - before.y->value);
  }
  return last;
}

}  // namespace scrutineer::model
