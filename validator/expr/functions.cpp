#include <algorithm>
#include <array>
#include <cmath>

#include "core/exported_name.hpp"
#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "expr/binding.hpp"

namespace scrutineer::expr {
namespace {

using Text = std::string_view;

/// Checked first, since a result is paid for only once it exists.
constexpr double largest_result = 64e6;

size_t as_count(double count) {
  return count >= 1 ? static_cast<size_t>(std::min(count, largest_result)) : 0;
}

std::string joined(const std::vector<Text>& texts, Text separator) {
  std::string result;
  for (const Text& text : texts) {
    result.append(&text == texts.data() ? "" : separator).append(text);
    if (static_cast<double>(result.size()) > largest_result) throw OutOfSteps();
  }
  return result;
}

std::string replaced(Text text, Text from, Text to) {
  const double most_matches =
      from.empty() ? 0 : static_cast<double>(text.size()) / static_cast<double>(from.size());
  if (most_matches * static_cast<double>(to.size()) > largest_result) throw OutOfSteps();
  return replace_all(text, from, to);
}

}  // namespace

std::span<const Field> functions() {
  static const std::array table{
      function("abs", "Without its sign.", [](double x) { return std::abs(x); }),
      function("round", "To so many decimals.",
               [](double x, double decimals) {
                 const double scale = std::pow(10, std::clamp(decimals, -15.0, 15.0));
                 return std::round(x * scale) / scale;
               }),
      function("floor", "The whole number at or below.", [](double x) { return std::floor(x); }),
      function("sqrt", "The square root; absent for a negative number.",
               [](double x) { return x < 0 ? std::nullopt : std::optional(std::sqrt(x)); }),
      function("to_number", "The number that the whole text spells.",
               [](Text text) { return parse_number(trim(text)); }),
      function("counted", "\"1 triangle\" or \"2 triangles\".",
               [](double count, Text noun) {
                 return formatted("{} {}{}", format_number(count), noun, count == 1 ? "" : "s");
               }),
      function("lower", "In lower case.", [](Text text) { return Lowered{text}; }),
      function("upper", "In capitals.", [](Text text) { return upper(text); }),
      function("trim", "Without blanks at either end.", [](Text text) { return trim(text); }),
      function("length", "Characters.", [](Text text) { return count_characters(text); }),
      function("left", "Its first so many characters.",
               [](Text text, double count) {
                 return text.substr(0, text.size() - skip_characters(text, as_count(count)).size());
               }),
      function("short", "At most so many characters, ending in \"...\" where it was cut.",
               [](Text text, double count) { return shortened(text, as_count(count)); }),
      function("join", "The texts with the second between them. Unlike a list in a message, it is never cut.",
               [](const std::vector<Text>& texts, Text separator) { return joined(texts, separator); }),
      function("replace", "With each occurrence of the second text replaced by the third.",
               [](Text text, Text from, Text to) { return replaced(text, from, to); }),
      function("before", "Up to the first occurrence of the second text, or all.",
               [](Text text, Text mark) { return text.substr(0, text.find(mark)); }),
      function("after", "What follows the first occurrence of the second text; absent without one.",
               [](Text text, Text mark) -> std::optional<Text> {
                 const size_t at = text.find(mark);
                 if (at == Text::npos) return std::nullopt;
                 return text.substr(at + mark.size());
               }),
      function("split", "The pieces between any of the second text's characters; empty ones are dropped.",
               [](Text text, Text separators) {
                 std::vector<Text> pieces;
                 while (!text.empty()) {
                   const Text piece = text.substr(0, text.find_first_of(separators));
                   if (!piece.empty()) pieces.push_back(piece);
                   text.remove_prefix(std::min(text.size(), piece.size() + 1));
                 }
                 return pieces;
               }),
      function("renaming", "A sentence on which of the names Blender or ksEditor has made of a lost one.",
               [](Text lost, const std::vector<Text>& names) {
                 std::optional<Renaming> renamed = renaming_of(lost, names);
                 return renamed ? std::optional(std::move(renamed->sentence)) : std::nullopt;
               }),
      function("resembles", "One is the other misspelt, and not merely another index or corner.",
               [](Text a, Text b) { return a != b && misspelling(a, b).has_value(); }),
  };
  return table;
}

}  // namespace scrutineer::expr
