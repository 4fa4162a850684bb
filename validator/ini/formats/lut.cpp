#include "ini/formats/lut.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "ini/formats/lines.hpp"

namespace scrutineer::formats {
namespace {

LutRow read_row(std::string_view text, char separator, int line) {
  LutRow row{.text = text, .line = line};
  const size_t at = text.find(separator);
  if (at == std::string_view::npos) return row;
  std::string_view second = text.substr(at + 1);
  second = second.substr(0, second.find(';'));
  row.columns = 2 + static_cast<int>(std::count(second.begin(), second.end(), separator));
  row.x = leading_number(text.substr(0, at));
  row.y = leading_number(second.substr(0, second.find(separator)));
  return row;
}

/// The first two pieces between separators that are not empty. `row.parts` gets the count of all.
std::array<std::string_view, 2> read_parts(std::string_view text, char separator, LutRow& row) {
  std::array<std::string_view, 2> parts;
  row.parts = 0;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    if (!part.empty() && ++row.parts <= 2) parts.at(row.parts - 1) = part;
  }
  return parts;
}

LutRow read_piece(std::string_view piece) {
  LutRow row = read_row(piece, '=', 0);
  const std::array<std::string_view, 2> parts = read_parts(piece, '=', row);
  if (row.parts == 2 && row.columns > 2) {
    row.x = leading_number(parts[0]);
    row.y = leading_number(parts[1]);
  }
  return row;
}

LutRow read_line(std::string_view line, int number, bool loose) {
  LutRow row = read_row(trim(line), '|', number);
  if (row.columns == 1) return row;
  row.fails_packed = !row.x || !row.y;
  const std::array<std::string_view, 2> parts = read_parts(line, '|', row);
  if (loose && row.fails_packed && row.parts == 2) {
    row.x = leading_number(parts[0]);
    row.y = leading_number(parts[1].substr(0, parts[1].find(';')));
  }
  return row;
}

}  // namespace

std::vector<LutRow> read_lut(std::string_view text, bool loose) {
  std::vector<LutRow> rows;
  rows.reserve(std::min<size_t>(text.size() / 8, 256));
  for_each_line(text, [&](std::string_view line, int number) {
    if (!trim(line).empty()) add_line(rows, read_line(line, number, loose));
  });
  return rows;
}

int end_of_ratios(std::string_view text, bool loose) {
  int end = 0;
  for_each_line(text, [&](std::string_view line, int number) {
    // A packed file is split with empty pieces dropped, but a carriage return is not empty.
    const bool dropped = !loose && line.empty() && text[line.data() - text.data()] == '\n';
    if (end == 0 && !dropped && line.find('|') == std::string_view::npos) end = number;
  });
  return end;
}

bool is_inline_table(std::string_view value) {
  return value.find('(') != std::string_view::npos && value.find(')') != std::string_view::npos;
}

std::vector<LutRow> read_inline_table(std::string_view value) {
  value.remove_prefix(value.find('(') + 1);
  std::vector<LutRow> rows;
  for (const std::string_view piece : split(value.substr(0, value.find(')')), '|')) {
    if (!trim(piece).empty()) add_line(rows, read_piece(trim(piece)));
  }
  return rows;
}

}  // namespace scrutineer::formats
