#include "csp/language/variable_log.hpp"

#include <algorithm>

#include "core/suggest.hpp"
#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

constexpr size_t most_misses = 1'000;

bool is_in_template(const Origin& origin) {
  const std::string_view header = trim(origin.statement->header);
  return header.starts_with("TEMPLATE") || header.starts_with("MIXIN");
}

/// The first `$Name` that is left in the text.
std::string_view leftover(std::string_view text) {
  for (size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
    size_t end = at + 1;
    while (end < text.size() && is_name_character(text[end])) ++end;
    if (end > at + 1 && !is_digit(text[at + 1])) return text.substr(at + 1, end - at - 1);
  }
  return {};
}

}  // namespace

size_t VariableLog::missed(const Reference& reference, const Item& item, const Scope& scope) {
  if (!item.origin.in_car() || !reference.simple || reference.name.empty() || is_digit(reference.name[0]) ||
      misses_.size() >= most_misses)
    return 0;
  const std::string name(reference.name);
  const auto [entry, is_new] = misses_.try_emplace({item.origin.statement, name});
  if (!is_new) return 0;
  Miss& miss = entry->second;
  miss.problem = {
      .kind = ProblemKind::unset_variable, .origin = item.origin, .name = name, .noun = "variable"};
  miss.leaves_hole = reference.braced && !item.is_expression;
  std::vector<std::string_view> names = scope.names();
  const size_t compared = names.size();
  // `MESHES = $Meshes` does not mean CSP's own key.
  if (name != upper(name)) std::erase_if(names, [](std::string_view known) { return known == upper(known); });
  if (const std::optional<Nearest> meant = nearest(name, names)) {
    miss.problem.meant = names[meant->index];
    miss.meant_at = scope.find(miss.problem.meant)->origin;
  }
  return compared;
}

const Problem* VariableLog::missed_in(const Item& expression) const {
  const Problem* first = nullptr;
  for (auto miss = misses_.lower_bound({expression.origin.statement, ""});
       miss != misses_.end() && miss->first.first == expression.origin.statement; ++miss) {
    if (first == nullptr || (first->meant.empty() && !miss->second.problem.meant.empty()))
      first = &miss->second.problem;
  }
  return first;
}

Problem VariableLog::blame(const Miss& miss) const {
  const Problem& problem = miss.problem;
  if (!miss.meant_at.in_car() || !is_in_template(problem.origin) || is_in_template(miss.meant_at) ||
      used_.contains(miss.meant_at.text.data()))
    return problem;
  return {.kind = ProblemKind::parameter_misspelt,
          .origin = miss.meant_at,
          .name = problem.meant,
          .meant = problem.name,
          .detail = std::string(trim(split(problem.origin.statement->header, ':').back()))};
}

void VariableLog::add_unset(const Key& key, bool unexpanded, std::vector<Problem>& problems) const {
  for (const Item& item : key.value) {
    const std::string name(item.origin.in_car() ? leftover(item.text) : "");
    if (name.empty()) continue;
    const auto miss = misses_.find({item.origin.statement, name});
    if (miss == misses_.end()) {
      if (item.text.starts_with('$') && item.origin.text.starts_with('$'))
        problems.push_back({.kind = ProblemKind::variable_left_alone, .origin = item.origin, .name = name});
    } else if (!unexpanded || !miss->second.problem.meant.empty()) {
      problems.push_back(blame(miss->second));
    }
  }
  for (auto entry = misses_.lower_bound({key.origin.statement, ""});
       entry != misses_.end() && entry->first.first == key.origin.statement; ++entry) {
    const Miss& miss = entry->second;
    if (!miss.leaves_hole) continue;
    // In a template, braces are the usual way to make a parameter optional.
    const bool has_meant = !miss.problem.meant.empty();
    const bool is_slip = is_in_template(key.origin) ? has_meant && !used_.contains(miss.meant_at.text.data())
                                                    : has_meant || (!unexpanded && key.value.empty());
    if (is_slip) problems.push_back(blame(miss));
  }
}

}  // namespace scrutineer::csp
