#include "car/editing/row_text.hpp"

#include <algorithm>

#include "car/editing/answers.hpp"
#include "core/format.hpp"
#include "core/utf8.hpp"

namespace scrutineer::editing {

using schema::KeySchema;

std::string code(std::string_view text) {
  constexpr size_t longest = 200;
  const std::string shown = printable(shortened(text, longest));
  if (trim(shown).empty()) return "nothing";
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  return formatted("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

std::string as_markdown(std::string_view text) {
  const std::string plain = printable(text);
  const bool has_pairs = std::ranges::count(plain, '`') % 2 == 0;
  std::string markdown;
  bool in_code = false;
  for (size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    const bool opens_link = c == '(' && at > 0 && plain[at - 1] == ']';
    if (c == '`' && has_pairs) {
      in_code = !in_code;
    } else if (!in_code && (opens_link || std::string_view("`*<\\").find(c) != std::string_view::npos)) {
      markdown += '\\';
    }
    markdown += c;
  }
  return markdown;
}

std::string meaning_of(const KeySchema& row) {
  if (row.type == KeySchema::Type::unread) return "The game does not read it.";
  return row.means.empty() ? "" : formatted("{}{}.", upper(row.means.substr(0, 1)), row.means.substr(1));
}

std::string type_of(const KeySchema& row, const schema::Schemas& schemas) {
  using Type = KeySchema::Type;
  if (row.type == Type::table) return row.inline_lut ? "a LUT file" : "a LUT";
  if (row.unresolved) return "the name of a " + schemas.checks[row.reference].noun;
  if (row.is_number()) return row.type == Type::integer ? "a whole number" : "a number";
  if (row.is_vector()) return row.type == Type::vector4 ? "four numbers" : "three numbers";
  return row.type == Type::unread || !row.one_of.empty() ? "" : "text";
}

std::string limits_of(const KeySchema& row) {
  std::vector<std::string> parts;
  for (const std::string& choice : row.one_of) parts.push_back(code(choice));
  if (!parts.empty()) return (parts.size() > 1 ? "one of " : "") + join(parts, ", ");
  using Limit = std::pair<std::string_view, std::optional<double>>;
  for (const auto& [words, limit] :
       {Limit{"above", row.above}, {"at least", row.min}, {"below", row.below}, {"at most", row.max}}) {
    if (limit) parts.push_back(formatted("{} {}", words, format_number(*limit)));
  }
  if (row.nonzero) parts.emplace_back("not 0");
  return join(parts, " and ");
}

std::string usual_range_of(const schema::Scale* scale) {
  if (scale == nullptr || scale->usual.empty()) return "";
  std::vector<std::string> parts;
  for (const schema::Interval& part : scale->usual) {
    parts.push_back(schema::plain_number(part.low));
    if (part.high != part.low) parts.back() += " to " + schema::plain_number(part.high);
  }
  return (scale->either_sign ? "± " : "") + join(parts, ", or ");
}

std::string versions_of(const KeySchema& row) {
  std::vector<std::string> parts;
  if (row.since_version > 0) parts.push_back("from VERSION " + format_number(row.since_version));
  if (row.until_version) parts.push_back("before VERSION " + format_number(*row.until_version));
  return join(parts, " and ");
}

}  // namespace scrutineer::editing
