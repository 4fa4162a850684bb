#include "report/excerpt.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::report {
namespace {

constexpr size_t line_width = 100;
constexpr size_t least_context = 20;

std::string_view take_characters(std::string_view& text, int count) {
  const std::string_view whole = text;
  text = skip_characters(text, std::max(count, 0));
  return whole.substr(0, whole.size() - text.size());
}

std::string last_characters(std::string_view text, size_t most) {
  const size_t length = count_characters(text);
  return length <= most ? std::string(text) : "..." + std::string(skip_characters(text, length - most + 3));
}

}  // namespace

std::optional<Excerpt> excerpt_of(const Location& location) {
  std::string_view rest = location.source_line;
  if (location.line <= 0 || trim(rest).empty()) return std::nullopt;
  const std::string_view before = take_characters(rest, location.column - 1);
  const std::string_view culprit = take_characters(rest, location.end_column - location.column);

  Excerpt excerpt{.culprit = shortened(culprit, line_width - 2 * least_context)};
  const size_t room = line_width - count_characters(excerpt.culprit);
  excerpt.before = last_characters(before, room - least_context);
  excerpt.after = shortened(trim_right(rest), room - count_characters(excerpt.before));
  return excerpt;
}

}  // namespace scrutineer::report
