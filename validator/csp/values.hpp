#pragma once

#include <string_view>

// What CSP makes of a piece of text.
namespace scrutineer::csp {

constexpr bool is_name_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

/// The number that the text starts with, or 0.
double number_of(std::string_view text);
bool is_true(std::string_view text);

/// Whole-text match in which `?` is any run of characters.
bool matches(std::string_view text, std::string_view pattern);

}  // namespace scrutineer::csp
