#include "car/formats/number.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "core/text.hpp"

namespace scrutineer::formats {
namespace {

/// Nearly every number is a few digits without an exponent. Up to 15 digits, both they and the power of ten
/// are exact, so one division rounds as from_chars does, in a fraction of its time.
std::optional<LeadingNumber> short_decimal(std::string_view text) {
  static constexpr std::array scales{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  uint64_t whole = 0;
  const auto take_digits = [&] {
    size_t count = 0;
    for (; count < text.size() && is_digit(text[count]); ++count) whole = whole * 10 + (text[count] - '0');
    text.remove_prefix(count);
    return count;
  };
  const size_t before_point = take_digits();
  size_t decimals = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    decimals = take_digits();
  }
  const size_t digits = before_point + decimals;
  if (digits == 0 || digits >= scales.size() || (!text.empty() && to_lower(text.front()) == 'e'))
    return std::nullopt;
  return LeadingNumber{static_cast<double>(static_cast<int64_t>(whole)) / scales[decimals], text};
}

std::optional<LeadingNumber> any_decimal(std::string_view text) {
  // The game's C library predates "inf" and "nan".
  if (text.empty() || !(is_digit(text.front()) || text.front() == '.')) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  return LeadingNumber{value, text.substr(end - text.data())};
}

}  // namespace

std::optional<LeadingNumber> leading_number(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::optional<LeadingNumber> number = short_decimal(text);
  if (!number) number = any_decimal(text);
  if (number && negative) number->value = -number->value;
  return number;
}

std::optional<LeadingNumber> leading_integer(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  return LeadingNumber{static_cast<double>(value), text.substr(end - text.data())};
}

}  // namespace scrutineer::formats
