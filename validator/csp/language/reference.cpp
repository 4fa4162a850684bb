#include "csp/language/reference.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

using Mode = Reference::Mode;

constexpr std::array<std::pair<std::string_view, Mode>, 17> modes{{{"count", Mode::count},
                                                                   {"size", Mode::count},
                                                                   {"length", Mode::length},
                                                                   {"exists", Mode::exists},
                                                                   {"vec2", Mode::vec2},
                                                                   {"vec3", Mode::vec3},
                                                                   {"vec4", Mode::vec4},
                                                                   {"x", Mode::x},
                                                                   {"y", Mode::y},
                                                                   {"z", Mode::z},
                                                                   {"w", Mode::w},
                                                                   {"number", Mode::number},
                                                                   {"num", Mode::number},
                                                                   {"bool", Mode::boolean},
                                                                   {"boolean", Mode::boolean},
                                                                   {"str", Mode::text},
                                                                   {"string", Mode::text}}};

bool is_name(std::string_view text) { return std::ranges::all_of(text, is_name_character); }
bool is_vector(Mode mode) { return mode >= Mode::vec2 && mode <= Mode::vec4; }
bool is_component(Mode mode) { return mode >= Mode::x && mode <= Mode::w; }
size_t steps_from(Mode first, Mode mode) { return static_cast<size_t>(mode) - static_cast<size_t>(first); }

std::optional<int> index_in(std::span<const std::string_view> parts, size_t place) {
  int index = 0;
  if (place >= parts.size() ||
      std::from_chars(parts[place].data(), parts[place].data() + parts[place].size(), index).ec !=
          std::errc())
    return std::nullopt;
  return std::clamp(index, -100'000, 100'000);
}

void read_range(std::span<const std::string_view> parts, Reference& reference) {
  const std::optional<int> first = index_in(parts, 1);
  const int from = first.value_or(1);
  int to = from + index_in(parts, 2).value_or(first ? 1 : reference.to);
  if (parts.size() > 3 && parts[2].empty()) to = index_in(parts, 3).value_or(to);
  reference.from = from > 0 ? from - 1 : from;
  reference.to = to > 0 ? to - 1 : to;
}

Reference in_braces(std::string_view text) {
  std::vector<std::string_view> parts = split(text, ':');
  for (std::string_view& part : parts) part = trim(part);
  Reference reference{.braced = true, .simple = parts.size() == 1};
  if (parts.empty() || !is_name(parts.front())) return reference;
  reference.name = parts.front();
  read_range(parts, reference);
  for (const std::string_view part : std::span(parts).subspan(1)) {
    for (const auto& [word, mode] : modes) {
      if (part == word) reference.mode = mode;
    }
    if (part == "?" || part == "required") reference.required = true;
    if (part.starts_with("or=")) reference.fallback = trim(part.substr(3));
  }
  return reference;
}

/// As loosely as CSP has it: an empty text or a lone sign counts, and an exponent with a sign does not.
bool is_numeral(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) {
    text.remove_prefix(1);
  } else if (text.starts_with("0x")) {
    return std::ranges::all_of(text.substr(2), is_digit);
  }
  const size_t exponent = text.find_first_of("eE");
  return text.find_first_not_of("0123456789.eE") == npos && text.find('.') == text.rfind('.') &&
         (exponent == npos || (exponent > 0 && exponent == text.find_last_of("eE") && is_digit(text.back())));
}

std::string lua_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') result += '\\';
    result += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return result + '"';
}

std::string literal(const Item& item) { return is_numeral(item.text) ? item.text : lua_string(item.text); }

Value as_vector(std::span<const Item> items, size_t size) {
  Value vector;
  for (const Item& item : items.first(std::min(size, items.size())))
    vector.push_back(is_numeral(item.text) ? item : Item{"0"});
  const Item filling = vector.size() == 1 ? vector.front() : Item{"0"};
  vector.resize(size, filling);
  return vector;
}

Value converted(std::span<const Item> items, Mode mode) {
  const std::string_view first = items.empty() ? std::string_view() : items.front().text;
  if (is_vector(mode)) return as_vector(items, 2 + steps_from(Mode::vec2, mode));
  if (is_component(mode)) {
    const size_t index = items.size() == 1 ? 0 : steps_from(Mode::x, mode);
    return {index < items.size() ? items[index] : Item{"0"}};
  }
  switch (mode) {
    case Mode::count:
      return {{std::to_string(items.size())}};
    case Mode::length: {
      size_t length = 0;
      for (const Item& item : items) length += item.text.size();
      return {{std::to_string(length)}};
    }
    case Mode::exists:
      return {{items.empty() ? "0" : "1"}};
    case Mode::number:
      return {{formatted("{:f}", number_of(first))}};
    case Mode::boolean:
      return {{is_true(first) ? "true" : "false"}};
    case Mode::text:
      return {items.empty() ? Item() : items.front()};
    default:
      return {items.begin(), items.end()};
  }
}

}  // namespace

Reference::Selection Reference::select(const Value* variable) const {
  if (variable == nullptr) {
    if (fallback) return {.items = {{std::string(*fallback)}}, .is_fallback = true};
    if (mode == Mode::plain || is_component(mode)) return {.missing = true, .drops_key = required};
    return {.items = mode == Mode::number ? Value{{"0"}} : converted({}, mode), .drops_key = required};
  }
  const int size = static_cast<int>(variable->size());
  const bool blank = size == 1 && variable->front().text.empty() && !variable->front().is_expression;
  const int end = std::clamp(to < 0 || (to == 0 && from < 0) ? to + size : to, 0, blank ? 0 : size);
  const int begin = std::clamp(from < 0 ? from + size : from, 0, end);
  return {.items = converted(std::span(*variable).subspan(begin, end - begin), mode),
          .drops_key = required && begin == end};
}

std::string Reference::as_lua(const Selection& selection) const {
  const Value& items = selection.items;
  if (items.empty()) return "nil";
  if (items.size() == 1) {
    if (mode == Mode::exists) return is_true(items) ? "true" : "false";
    if (mode == Mode::text) return lua_string(items.front().text);
    return mode == Mode::plain || is_component(mode) ? literal(items.front()) : items.front().text;
  }
  std::vector<std::string> literals;
  for (const Item& item : items) literals.push_back(literal(item));
  const bool as_vec =
      items.size() <= 4 && std::ranges::all_of(items, [](const Item& item) { return is_numeral(item.text); });
  return as_vec ? formatted("vec{}({})", items.size(), join(literals, ",")) : "{" + join(literals, ",") + "}";
}

std::optional<FoundReference> find_reference(const Item& item) {
  const std::string_view text = item.text;
  if (!item.is_expression && text.size() > 1 && text.front() == '$' && text[1] != '{' &&
      is_name(text.substr(1, text.size() - 2)))
    return FoundReference{{.name = text.substr(1)}, 0, text.size()};
  if (const size_t open = text.find("${"); open != npos) {
    if (const size_t close = text.find('}', open); close != npos)
      return FoundReference{in_braces(text.substr(open + 2, close - open - 2)), open, close + 1};
  }
  const size_t dollar = text.find('$', item.is_expression ? 0 : 1);
  if (dollar == npos) return std::nullopt;
  size_t end = dollar + 1;
  while (end < text.size() && is_name_character(text[end])) ++end;
  if (end == dollar + 1) return std::nullopt;
  return FoundReference{{.name = text.substr(dollar + 1, end - dollar - 1)}, dollar, end};
}

}  // namespace scrutineer::csp
