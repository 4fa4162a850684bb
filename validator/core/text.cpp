#include "core/text.hpp"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/utf8.hpp"

namespace scrutineer {
namespace {

/// Matches a pattern without `*` at the start of the text. Returns the length matched.
std::optional<size_t> match_piece(std::string_view text, std::string_view piece) {
  size_t at = 0;
  for (const char wanted : piece) {
    if (at == text.size()) return std::nullopt;
    if (wanted == '#' && is_digit(text[at])) {
      while (at < text.size() && is_digit(text[at])) ++at;
    } else if (wanted == '?') {
      at = static_cast<unsigned char>(text[at]) < 0x80
               ? at + 1
               : text.size() - skip_characters(text.substr(at), 1).size();
    } else if (wanted == text[at]) {
      ++at;
    } else {
      return std::nullopt;
    }
  }
  return at;
}

/// Each piece between stars takes its leftmost match, so no pattern needs backtracking.
bool match_pieces(std::string_view text, std::string_view pattern) {
  for (bool anchored = true;; anchored = false) {
    const std::string_view piece(pattern.begin(), std::ranges::find(pattern, '*'));
    const bool last = piece.size() == pattern.size();
    if (last && !anchored && piece.empty()) return true;
    const bool may_start_within_a_character = piece.starts_with('?');
    const bool can_skip_ahead = !anchored && !piece.empty() && !is_wildcard(piece[0]);
    for (;; text = may_start_within_a_character ? skip_characters(text, 1) : text.substr(1)) {
      if (can_skip_ahead) text.remove_prefix(std::min(text.size(), text.find(piece[0])));
      const std::optional<size_t> length = match_piece(text, piece);
      if (length && (!last || *length == text.size())) {
        text.remove_prefix(*length);
        break;
      }
      if (anchored || text.empty()) return false;
    }
    if (last) return true;
    pattern.remove_prefix(piece.size() + 1);
  }
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - ('a' - 'A')) : c;
  return result;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trim(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

bool like(std::string_view text, std::string_view pattern) {
  // Most names fail within a few characters of either end.
  size_t same = 0;
  for (; same < pattern.size() && !is_wildcard(pattern[same]); ++same) {
    if (same == text.size() || text[same] != pattern[same]) return false;
  }
  if (same == pattern.size()) return same == text.size();
  for (size_t back = 1; !is_wildcard(pattern[pattern.size() - back]); ++back) {
    if (back > text.size() || text[text.size() - back] != pattern[pattern.size() - back]) return false;
  }
  text.remove_prefix(same);
  pattern.remove_prefix(same);
  if (pattern == "*") return true;
  return pattern == "#" ? match_piece(text, pattern) == text.size() : match_pieces(text, pattern);
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string format_number(double number) {
  if (number == 0) return "0";
  if (std::abs(number) < 1e15 && number == std::floor(number))
    return std::to_string(static_cast<int64_t>(number));
  return formatted("{:.7g}", number);
}

std::string counted(size_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr size_t most_named = 8;
  if (names.size() <= most_named + 1) return printable(join(names, ", "));
  return printable(formatted("{} and {} more", join({names.begin(), names.begin() + most_named}, ", "),
                             names.size() - most_named));
}

uint64_t stable_hash(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : bytes) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace scrutineer
