#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scrutineer {

/// How far `found` is from being `wanted` misspelt: 0 for case, spaces or zero padding, else the number
/// of edits. Empty when it is too far, or is a sibling: another index, corner or axis.
std::optional<int> misspelling(std::string_view wanted, std::string_view found);

/// The names differ in a number or in one short word, as LED_3 and LED_4 or WHEEL_LF and WHEEL_RF do.
bool is_sibling(std::string_view a, std::string_view b);

struct Nearest {
  size_t index = 0;
  int distance = 0;
  bool sole = true;  ///< No other name is as near.
};

std::optional<Nearest> nearest(std::string_view wanted, std::span<const std::string_view> names);

/// " Did you mean x?", or nothing.
std::string did_you_mean(std::string_view wanted, const std::vector<std::string_view>& names);

}  // namespace scrutineer
