#include "csp/values.hpp"

#include "core/text.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::csp {

double number_of(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  return formats::leading_decimal(text).value_or(formats::LeadingNumber()).value;
}

bool is_true(std::string_view text) { return text == "true" || number_of(text) != 0; }

bool matches(std::string_view text, std::string_view pattern) {
  const size_t first = pattern.find('?');
  if (first == npos) return text == pattern;
  const std::string_view ending = pattern.substr(pattern.rfind('?') + 1);
  if (text.size() < first + ending.size() || !text.starts_with(pattern.substr(0, first)) ||
      !text.ends_with(ending))
    return false;
  text = text.substr(first, text.size() - first - ending.size());
  pattern = pattern.substr(first + 1, pattern.size() - first - 1 - ending.size());
  while (!pattern.empty()) {
    const std::string_view piece = pattern.substr(0, pattern.find('?'));
    const size_t found = text.find(piece);
    if (found == npos) return false;
    text.remove_prefix(found + piece.size());
    pattern.remove_prefix(piece.size() + 1);
  }
  return true;
}

}  // namespace scrutineer::csp
