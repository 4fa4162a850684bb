#include "csp/lua/pattern_cost.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

/// For the letter after a `%`.
bool in_class(unsigned char c, unsigned char letter) {
  bool found = false;
  switch (to_lower(static_cast<char>(letter))) {
    // clang-format off
    case 'a': found = std::isalpha(c) != 0; break;
    case 'c': found = std::iscntrl(c) != 0; break;
    case 'd': found = std::isdigit(c) != 0; break;
    case 'g': found = std::isgraph(c) != 0; break;
    case 'l': found = std::islower(c) != 0; break;
    case 'p': found = std::ispunct(c) != 0; break;
    case 's': found = std::isspace(c) != 0; break;
    case 'u': found = std::isupper(c) != 0; break;
    case 'w': found = std::isalnum(c) != 0; break;
    case 'x': found = std::isxdigit(c) != 0; break;
    case 'z': found = c == 0; break;
    default: return c == letter;
      // clang-format on
  }
  return found == (std::islower(letter) != 0);
}

/// `set` is what stands between the brackets.
bool in_set(unsigned char c, std::string_view set) {
  const bool wanted = !set.starts_with('^');
  for (size_t at = wanted ? 0 : 1; at < set.size(); ++at) {
    const auto first = static_cast<unsigned char>(set[at]);
    if (first == '%' && at + 1 < set.size()) {
      if (in_class(c, set[++at])) return wanted;
    } else if (at + 2 < set.size() && set[at + 1] == '-') {
      at += 2;
      if (first <= c && c <= static_cast<unsigned char>(set[at])) return wanted;
    } else if (first == c) {
      return wanted;
    }
  }
  return !wanted;
}

bool accepts(std::string_view single, char c) {
  if (single.size() == 1) return single == "." || single.front() == c;
  return single.front() == '%' ? in_class(c, single[1]) : in_set(c, single.substr(1, single.size() - 2));
}

std::string_view take_start(std::string_view& pattern, size_t length) {
  const std::string_view taken = pattern.substr(0, length);
  pattern.remove_prefix(taken.size());
  return taken;
}

/// The part at the start of the pattern that matches one character.
std::string_view take_single(std::string_view& pattern) {
  if (!pattern.starts_with('[')) return take_start(pattern, pattern.starts_with('%') ? 2 : 1);
  size_t at = pattern.starts_with("[^") ? 2 : 1;
  do {
    at += at < pattern.size() && pattern[at] == '%' ? 2 : 1;
  } while (at < pattern.size() && pattern[at] != ']');
  return take_start(pattern, at + 1);
}

}  // namespace

double pattern_cost(std::string_view text, std::string_view pattern, bool only_at_start) {
  // In how many ways the pattern so far can end at each place of the text.
  std::vector<double> ways(text.size() + 1, only_at_start ? 0 : 1);
  ways.front() = 1;
  std::vector<double> next(ways.size());
  double cost = 0;
  while (!pattern.empty()) {
    std::string_view single = ".";
    char repeat = '*';
    size_t effort = 1;
    if (pattern.starts_with('(') || pattern.starts_with(')')) {
      take_start(pattern, 1);
      single = {};
    } else if (pattern.starts_with("%f")) {
      take_start(pattern, 2);
      effort = take_single(pattern).size() + 1;
      single = {};
    } else if (pattern.starts_with("%b") ||
               (pattern.size() > 1 && pattern[0] == '%' && is_digit(pattern[1]))) {
      // Balanced text and a repeated capture can be of any length.
      take_start(pattern, pattern[1] == 'b' ? 4 : 2);
    } else {
      single = take_single(pattern);
      effort = single.size();
      repeat = pattern.substr(0, 1).find_first_of("*+-?") == 0 ? take_start(pattern, 1).front() : '1';
    }
    const double tries = std::accumulate(ways.begin(), ways.end(), 0.0);
    for (size_t at = 0; at < ways.size() && !single.empty(); ++at) {
      next[at] = repeat == '1' || repeat == '+' ? 0 : ways[at];
      if (at == 0 || !accepts(single, text[at - 1])) continue;
      next[at] += repeat == '1' || repeat == '?' ? ways[at - 1] : next[at - 1];
      if (repeat == '+') next[at] += ways[at - 1];
    }
    if (!single.empty()) ways.swap(next);
    cost += static_cast<double>(effort) * std::accumulate(ways.begin(), ways.end(), tries);
  }
  return cost;
}

}  // namespace scrutineer::csp
