#include "formats/number.hpp"

#include <charconv>

#include "core/text.hpp"

namespace scrutineer::formats {

std::optional<LeadingNumber> leading_number(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  // The game's C library predates "inf" and "nan".
  if (text.empty() || !(is_digit(text.front()) || text.front() == '.')) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  return LeadingNumber{negative ? -value : value, text.substr(end - text.data())};
}

}  // namespace scrutineer::formats
