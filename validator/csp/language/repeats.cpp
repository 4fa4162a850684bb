#include "csp/language/repeats.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

/// As CSP's own sections and keys are. Templates, variables and `_...` all have other characters.
bool is_plain_name(std::string_view name) {
  return !name.empty() &&
         std::ranges::all_of(name, [](char c) { return is_name_character(c) && (c < 'a' || c > 'z'); });
}

/// From a header to the next.
std::span<const Statement> keys_below(std::span<const Statement> statements, size_t header) {
  const std::span<const Statement> rest = statements.subspan(header + 1);
  return rest.first(std::ranges::find_if(rest, &Statement::is_header) - rest.begin());
}

/// A mixin may use a value before it is overruled, and a switch may choose between two sections.
bool is_conditional(const Statement& line) {
  return line.key.starts_with('@') || (line.key == "ACTIVE" && line.value != "1");
}

}  // namespace

std::vector<ParseWarning> find_repeats(std::span<const Statement> statements) {
  constexpr size_t most = 1'000;
  std::vector<ParseWarning> repeats;
  // By the header's own index, which for a numbered name is that of its first use.
  std::map<std::pair<size_t, std::string_view>, size_t> lines;
  std::map<std::string_view, size_t> numbered;
  for (size_t header = 0; header < statements.size() && repeats.size() < most; ++header) {
    if (!statements[header].is_header) continue;
    const std::string_view name = statements[header].header;
    const std::span<const Statement> keys = keys_below(statements, header);
    if (!is_plain_name(name.substr(0, name.find("_."))) || name.starts_with("INCLUDE") ||
        std::ranges::any_of(keys, is_conditional))
      continue;
    // Only three dots count by themselves. With two or four, the name is as fixed as one with a number.
    const bool is_fixed = is_digit(name.back()) || (name.ends_with('.') && !name.ends_with("_..."));
    const size_t section = is_fixed ? numbered.emplace(name, header).first->second : header;
    int overruled = 0;
    for (size_t index = header + 1; index <= header + keys.size() && repeats.size() < most; ++index) {
      const Statement& line = statements[index];
      if (!is_plain_name(line.key)) continue;
      const size_t earlier =
          std::exchange(lines.emplace(std::pair(section, line.key), index).first->second, index);
      if (statements[earlier].value == line.value || line.value.find('$') != std::string_view::npos) continue;
      if (earlier > header) {
        repeats.push_back({ProblemKind::key_repeated, earlier, statements[earlier].key});
      } else {
        // A section's first key mostly says what it is for.
        overruled += statements[earlier - 1].is_header ? 2 : 1;
      }
    }
    // One further value is a way to adjust a section from below.
    if (overruled > 1) repeats.push_back({ProblemKind::section_repeated, header, name});
  }
  return repeats;
}

}  // namespace scrutineer::csp
