#include "report/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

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

/// For each cause, the rules that it kept from being checked in any target. Some may come twice.
using Unchecked = std::map<std::string_view, std::vector<const RuleInfo*>>;

Unchecked unchecked_in(std::span<const TargetReport> targets) {
  Unchecked unchecked;
  for (const TargetReport& target : targets) {
    for (const NotChecked& group : target.not_checked) {
      std::vector<const RuleInfo*>& rules = unchecked[group.cause];
      // Most targets of a run lack the same things as the one before.
      const auto latest = std::span(rules).last(std::min(rules.size(), group.rules.size()));
      if (!is_unopened(target) && !std::ranges::equal(latest, group.rules))
        rules.insert(rules.end(), group.rules.begin(), group.rules.end());
    }
  }
  return unchecked;
}

/// Each id once, whatever the number of targets and causes.
size_t count_ids(const Unchecked& unchecked) {
  std::unordered_set<std::string_view> ids;
  for (const auto& [cause, rules] : unchecked) {
    for (const RuleInfo* rule : rules) ids.insert(rule->id);
  }
  return ids.size();
}

/// What a modder would say that the rule is about: "lights" for lights/version and lights-ini/missing-key.
std::string_view topic_of(const RuleInfo& rule) {
  const std::string_view family = std::string_view(rule.id).substr(0, rule.id.find('/'));
  return family.ends_with("-ini") ? family.substr(0, family.rfind('-')) : family;
}

std::string topics_under(std::string_view cause, const std::vector<const RuleInfo*>& rules) {
  constexpr size_t most_topics = 12;
  std::set<std::string_view> topics;
  for (std::string_view latest; const RuleInfo* rule : rules) {
    const std::string_view topic = topic_of(*rule);
    if (std::exchange(latest, topic) != topic) topics.insert(topic);
  }
  std::vector<std::string> named(topics.begin(), topics.end());
  if (named.size() > most_topics + 1) {
    named.resize(most_topics);
    named.back() += formatted(" and {} more", topics.size() - most_topics);
  }
  return named.empty() ? std::string(cause) : formatted("{}: {}", cause, join(named, ", "));
}

std::string omissions(const TargetReport& target) {
  std::vector<std::string> parts;
  parts.reserve(target.omitted.size());
  for (const Omitted& omitted : target.omitted)
    parts.push_back(formatted("{} of {}",
                              counted(omitted.count, formatted("more {}", level_name(omitted.level))),
                              omitted.rule->id));
  return parts.empty() ? "" : "Counted, but too many to list: " + in_words(std::move(parts)) + ".";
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
  const Unchecked unchecked = unchecked_in(targets);
  if (unchecked.empty()) return "";
  const bool fails =
      std::ranges::any_of(targets, [](const TargetReport& target) { return target.fails_for_gaps(); });
  const bool is_binding = std::ranges::any_of(targets, [](const TargetReport& target) {
    return std::ranges::any_of(target.not_checked, &NotChecked::is_binding);
  });
  std::vector<std::string> parts;
  parts.reserve(unchecked.size());
  for (const auto& [cause, rules] : unchecked) parts.push_back(topics_under(cause, rules));
  const auto has_unchecked_rules = [](const TargetReport& target) {
    return has_gaps(target) && !is_unopened(target);
  };
  std::vector<std::string> what;
  if (std::ranges::any_of(targets, is_unopened)) what.push_back(count_kinds(targets, is_unopened));
  if (std::ranges::any_of(targets, has_unchecked_rules)) {
    what.push_back(counted(count_ids(unchecked), "rule") +
                   (targets.size() > 1 ? " across " + count_kinds(targets, has_unchecked_rules) : ""));
  }
  const bool is_strict = std::ranges::any_of(
      targets, [&](const TargetReport& target) { return target.strict && has_unchecked_rules(target); });
  return formatted("Not checked{}: {}, because of {}.",
                   is_strict    ? ", which fails with --strict"
                   : is_binding ? ", which fails where it is a league's rule"
                   : fails      ? ", which fails"
                                : "",
                   in_words(std::move(what)), join(parts, "; "));
}

std::vector<Hidden> hidden_in(std::span<const TargetReport> targets) {
  std::map<std::pair<Hidden::Kind, std::string_view>, size_t> counts;
  for (const TargetReport& target : targets) {
    for (const Hidden& hidden : target.hidden) {
      size_t& count = counts[{hidden.kind, hidden.source}];
      // The same rules and parameters come back with each target that a file governs.
      const bool is_setting =
          hidden.kind == Hidden::Kind::rules_off || hidden.kind == Hidden::Kind::params_changed;
      count = is_setting ? std::max(count, hidden.count) : count + hidden.count;
    }
  }
  std::vector<Hidden> all;
  all.reserve(counts.size());
  for (const auto& [key, count] : counts) all.push_back({key.first, std::string(key.second), count});
  return all;
}

std::string waivers(std::span<const TargetReport> targets) {
  constexpr size_t most_sources = 4;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{{{"rule", "switched off"},
                                                                                {"parameter", "changed"},
                                                                                {"finding", "lowered"},
                                                                                {"finding", "ignored"},
                                                                                {"finding", "baselined"}}};
  using Counts = std::map<Hidden::Kind, size_t>;
  std::map<std::string, Counts> by_source;
  for (const Hidden& hidden : hidden_in(targets))
    by_source[hidden.source.empty() ? "the settings" : printable(hidden.source)][hidden.kind] = hidden.count;
  std::vector<std::pair<std::string, Counts>> rows(by_source.begin(), by_source.end());
  if (rows.size() > most_sources + 1) {
    rows[most_sources].first = formatted("{} more files", rows.size() - most_sources);
    for (; rows.size() > most_sources + 1; rows.pop_back()) {
      for (const auto& [kind, count] : rows.back().second) rows[most_sources].second[kind] += count;
    }
  }
  std::vector<std::string> parts;
  for (const auto& [source, counts] : rows) {
    std::vector<std::string> said;
    for (const auto& [kind, count] : counts) {
      const auto& [noun, verb] = words[static_cast<size_t>(kind)];
      said.push_back(formatted("{} {}", counted(count, noun), verb));
    }
    parts.push_back(formatted("{} by {}", in_words(std::move(said)), source));
  }
  std::set<std::string> packs;
  for (const TargetReport& target : targets) {
    if (!target.waived_pack.empty()) packs.insert(printable(target.waived_pack));
  }
  if (parts.empty()) return "";
  const std::string own = formatted(
      " That includes rules of {}, which a car in the pack's own repository may waive; --config would bind "
      "it.",
      in_words({packs.begin(), packs.end()}));
  return formatted("Waived: {}.{}", join(parts, "; "), packs.empty() ? "" : own);
}

std::string caveats(std::span<const TargetReport> targets) {
  return std::string(trim(waivers(targets) + " " + gaps(targets)));
}

std::string summary(const Report& report) {
  return std::string(
      trim(formatted("{}: {} {}", verdict(report.targets), outcome(report), caveats(report.targets))));
}

std::vector<std::string> remarks_on(const TargetReport& target) {
  std::vector<std::string> remarks = target.remarks;
  if (!target.omitted.empty()) remarks.push_back(omissions(target));
  return remarks;
}

std::span<const Finding> further_items(const Finding& finding) {
  if (finding.items.empty()) return {};
  const Finding& first = finding.items.front();
  const bool is_itself = first.rule == finding.rule && first.subject == finding.subject &&
                         first.location.path == finding.location.path &&
                         first.location.offset == finding.location.offset;
  return std::span(finding.items).subspan(is_itself ? 1 : 0);
}

std::string item_message(const Finding& item, const Finding& whole) {
  return unplaced_message(item) + (item.rule == whole.rule ? "" : " [" + item.rule->id + "]");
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
