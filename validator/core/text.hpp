#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scrutineer {

inline constexpr size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }

/// Case is folded for ASCII only; fold_file_name() knows other scripts.
std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

constexpr std::string_view trim_right(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return trim_right(text);
}

std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

constexpr bool is_wildcard(char c) { return c == '*' || c == '?' || c == '#'; }

/// A pattern up to its first wildcard.
constexpr std::string_view literal_start(std::string_view pattern) {
  size_t length = 0;
  while (length < pattern.size() && !is_wildcard(pattern[length])) ++length;
  return pattern.substr(0, length);
}

constexpr bool has_wildcard(std::string_view pattern) {
  return literal_start(pattern).size() < pattern.size();
}

/// Whole-text match: `*` is any text, `?` one character, `#` one or more digits.
bool like(std::string_view text, std::string_view pattern);

/// The number that the whole text spells.
std::optional<double> parse_number(std::string_view text);

/// Short and locale-free: 3, 0.25, 1500000.
std::string format_number(double number);

/// "1 car", "2 cars".
std::string counted(size_t count, std::string_view noun);

/// "a, b, c and 4 more", made printable.
std::string some_of(const std::vector<std::string>& names);

/// FNV-1a. Baselines store these, so the function can never change.
uint64_t stable_hash(std::string_view bytes);

}  // namespace scrutineer
