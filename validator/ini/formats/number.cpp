#include "ini/formats/number.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <cstdint>

#include "core/text.hpp"

namespace scrutineer::formats {
namespace {

std::string_view without_blanks_and_plus(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return text;
}

}  // namespace

std::optional<LeadingNumber> leading_decimal(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  // The game's C library predates "inf" and "nan".
  if (digits.empty() || !(is_digit(digits.front()) || digits.front() == '.')) return std::nullopt;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  const std::string_view read = text.substr(0, end - text.data());
  // Older versions of fast_float round what is out of range to infinity or zero, and report nothing.
  const bool underflows = value == 0 && read.find_first_of("123456789") < read.find_first_of("eE");
  if (std::isinf(value) || underflows) return std::nullopt;
  return LeadingNumber{value, text.substr(read.size())};
}

std::optional<LeadingNumber> leading_number(std::string_view text) {
  return leading_decimal(without_blanks_and_plus(text));
}

std::optional<LeadingNumber> leading_integer(std::string_view text) {
  text = without_blanks_and_plus(text);
  int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  return LeadingNumber{static_cast<double>(value), text.substr(end - text.data())};
}

}  // namespace scrutineer::formats
