#include "csp/language/as_written.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/language/source.hpp"

namespace scrutineer::csp {
namespace {

using formats::IniLine;

/// Gives each its number and its line, in one pass over the text.
void place_lines(std::vector<IniLine>& lines, std::string_view text) {
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  int number = 1;
  size_t start = 0;
  size_t end = std::min(text.find('\n'), text.size());
  IniLine* header = nullptr;
  for (IniLine& line : lines) {
    const auto at = static_cast<size_t>(line.name.data() - text.data());
    for (; end < at; ++number) {
      start = end + 1;
      end = std::min(text.find('\n', start), text.size());
    }
    const bool is_header = line.kind == IniLine::Kind::header;
    // Headers on one line each get their own part of it, so that no text is gone through many times.
    if (is_header && header != nullptr && header->number == number) {
      header->text.remove_suffix(header->text.data() + header->text.size() - (text.data() + at));
      start = at;
    }
    line.number = number;
    line.text = text.substr(start, end - start);
    if (line.text.ends_with('\r') && end > at) line.text.remove_suffix(1);
    if (is_header) header = &line;
  }
}

/// An empty one stands behind the `=`, where an edit would put it.
std::string_view value_as_written(const Statement& statement, std::string_view text) {
  if (!statement.value.empty()) return statement.value;
  return text.substr(text.find('=', statement.key.data() + statement.key.size() - text.data()) + 1, 0);
}

}  // namespace

std::vector<IniLine> written_lines(const model::File& file, std::string_view text) {
  const Source source(file, text, false);
  std::vector<IniLine> lines;
  lines.reserve(source.keys_without_section.size() + source.statements.size());
  for (const std::string_view line : source.keys_without_section) {
    const size_t equals = line.find('=');
    lines.push_back({.name = trim_right(line.substr(0, equals)), .value = trim(line.substr(equals + 1))});
  }
  for (const Statement& statement : source.statements) {
    if (statement.is_header) {
      const std::string_view first_line = statement.header.substr(0, statement.header.find_first_of("\r\n"));
      lines.push_back({.kind = IniLine::Kind::header, .name = trim(first_line)});
    } else {
      lines.push_back({.name = statement.key, .value = value_as_written(statement, text)});
    }
  }
  place_lines(lines, text);
  return lines;
}

std::vector<std::string_view> written_items(std::string_view value) {
  std::vector<std::string_view> items;
  for (const Item& item : split_items(value, nullptr)) {
    if (const std::string_view text = trim(item.origin.text); !text.empty() && !item.is_expression)
      items.push_back(text);
  }
  return items;
}

}  // namespace scrutineer::csp
