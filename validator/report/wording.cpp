#include "report/wording.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::report {
namespace {

constexpr size_t longest_node_path = 400;

std::string in_words(std::vector<std::string> items) {
  if (items.size() < 2) return join(items, "");
  const std::string last = std::move(items.back());
  items.pop_back();
  return join(items, ", ") + " and " + last;
}

/// "2 cars and 1 lap".
template <typename Predicate>
std::string count_kinds(std::span<const TargetReport> targets, Predicate is_counted) {
  std::map<std::string_view, size_t> kinds;
  for (const TargetReport& target : targets) {
    if (is_counted(target)) ++kinds[target.kind];
  }
  std::vector<std::string> counts;
  counts.reserve(kinds.size());
  for (const auto& [kind, count] : kinds) counts.push_back(counted(count, kind));
  return in_words(std::move(counts));
}

/// Each id once, whatever the number of targets and causes.
size_t count_unchecked_rules(std::span<const TargetReport> targets) {
  if (targets.size() == 1 && targets[0].not_checked.size() == 1)
    return targets[0].not_checked[0].rules.size();
  std::unordered_set<const RuleInfo*> seen;
  std::unordered_set<std::string_view> ids;
  for (const TargetReport& target : targets) {
    for (const NotChecked& group : target.not_checked) {
      for (const RuleInfo* rule : group.rules) {
        if (seen.insert(rule).second) ids.insert(rule->id);
      }
    }
  }
  return ids.size();
}

bool has_gaps(const TargetReport& target) { return !target.not_checked.empty(); }

}  // namespace

std::string tally(const Totals& sum) {
  std::vector<std::string> counts;
  if (sum.errors > 0) counts.push_back(counted(sum.errors, "error"));
  if (sum.warnings > 0) counts.push_back(counted(sum.warnings, "warning"));
  if (sum.notes > 0) counts.push_back(counted(sum.notes, "note"));
  return counts.empty() ? "no findings" : join(counts, ", ");
}

std::string_view verdict(std::span<const TargetReport> targets) {
  if (std::ranges::any_of(targets, &TargetReport::failed)) return "Failed";
  return std::ranges::any_of(targets, has_gaps) ? "Passed as far as checked" : "Passed";
}

std::string outcome(const Report& report) {
  if (report.targets.empty()) return "there was nothing to check.";
  const auto failed = std::ranges::count_if(report.targets, &TargetReport::failed);
  return formatted("{} in {}{}.", tally(totals(report)),
                   count_kinds(report.targets, [](const TargetReport&) { return true; }),
                   failed > 0 && report.targets.size() > 1 ? formatted(", of which {} failed", failed) : "");
}

std::string gaps(std::span<const TargetReport> targets) {
  std::set<std::string> causes;
  bool fails = false;
  for (const TargetReport& target : targets) {
    for (const NotChecked& group : target.not_checked) {
      causes.insert(group.cause);
      fails = fails || target.strict;
    }
  }
  if (causes.empty()) return "";
  return formatted("Not checked{}: {}{}, because of {}.", fails ? ", which fails with --strict" : "",
                   counted(count_unchecked_rules(targets), "rule"),
                   targets.size() > 1 ? " across " + count_kinds(targets, has_gaps) : "",
                   in_words({causes.begin(), causes.end()}));
}

std::string summary(const Report& report) {
  return std::string(
      trim(formatted("{}: {} {}", verdict(report.targets), outcome(report), gaps(report.targets))));
}

std::string list_rules(const NotChecked& group) {
  std::set<std::string> ids;
  for (const RuleInfo* rule : group.rules) ids.insert(rule->id);
  return group.cause + ": " + join({ids.begin(), ids.end()}, ", ");
}

std::string placed_message(const Finding& finding) {
  const std::string node = printable(shortened(finding.location.node, longest_node_path));
  return finding.message.find(node) != std::string::npos ? finding.message
                                                         : finding.message + " Node: " + node;
}

std::string unplaced_message(const Finding& finding) {
  if (finding.location.inner.empty() || !finding.message.ends_with(".)")) return finding.message;
  return finding.message.substr(
      0, finding.message.rfind(formatted(" (In {}: ", file_name(finding.location.path))));
}

std::string place_of(const Location& location) {
  const std::string place = describe(location);
  return location.node.empty() ? place : place + ", node " + shortened(location.node, longest_node_path);
}

std::string_view fix_command(const Fix& fix) {
  return fix.safe ? "scrutineer fix" : "scrutineer fix --unsafe";
}

std::string grouped(double number) {
  if (number < 100) return format_number(std::round(number * 100) / 100);
  std::string text = formatted("{:.0f}", number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string unwrapped(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  for (const char c : trim(text)) {
    if (!is_blank(c)) {
      line += c;
    } else if (line.back() != ' ') {
      line += ' ';
    }
  }
  return line;
}

}  // namespace scrutineer::report
