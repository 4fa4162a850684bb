#include "ini/formats/numeral.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::formats {
namespace {

size_t count_leading_digits(std::string_view text) {
  return static_cast<size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

std::optional<std::string> point_after_leading_zero(std::string digits, double number) {
  const size_t first = digits.starts_with('-') ? 1 : 0;
  const std::string_view whole = std::string_view(digits).substr(first);
  if (number == 0 || !whole.starts_with('0') || count_leading_digits(whole) != whole.size())
    return std::nullopt;
  digits.insert(first + 1, 1, '.');
  return digits;
}

std::optional<std::string> point_for_comma(std::string_view value, const LeadingNumber& number) {
  if (std::ranges::count(value, ',') != 1 || value.find('.') != std::string_view::npos) return std::nullopt;
  // In "1,200" the comma may as well separate thousands.
  if (number.value != 0 && count_leading_digits(number.rest.substr(1)) == 3) return std::nullopt;
  return replace_all(value, ",", ".");
}

}  // namespace

std::optional<Numeral> read_numeral(std::string_view value) {
  const std::optional<LeadingNumber> number = leading_number(value);
  if (!number) return std::nullopt;
  Numeral numeral;
  numeral.digits = trim(value.substr(0, value.size() - number->rest.size()));
  if (trim(number->rest).empty()) {
    numeral.with_point = point_after_leading_zero(numeral.digits, number->value);
    return numeral;
  }
  numeral.rest = to_utf8(number->rest);
  const std::string_view beyond = skip_characters(numeral.rest, 1);
  numeral.stop = numeral.rest.substr(0, numeral.rest.size() - beyond.size());
  // After a blank, anything but more of a number is a remark.
  const bool is_remark =
      trim(numeral.stop).empty() && beyond.find_first_not_of("0123456789. \t\r") != std::string_view::npos;
  numeral.runs_on = count_leading_digits(beyond) > 0 && !is_remark;
  if (number->rest.starts_with(',')) numeral.with_point = point_for_comma(value, *number);
  return numeral;
}

}  // namespace scrutineer::formats
