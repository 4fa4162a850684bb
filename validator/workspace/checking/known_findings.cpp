#include "workspace/checking/known_findings.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"

namespace scrutineer::workspace {
namespace {

/// The new items of a known finding as findings of their own, one for each rule.
void promote(std::vector<Finding> items, std::vector<Finding>& findings) {
  std::map<const RuleInfo*, std::vector<Finding>> by_rule;
  std::vector<const RuleInfo*> order;
  for (Finding& item : items) {
    if (!by_rule.contains(item.rule)) order.push_back(item.rule);
    by_rule[item.rule].push_back(std::move(item));
  }
  for (const RuleInfo* rule : order) {
    std::vector<Finding>& of_rule = by_rule[rule];
    std::ranges::stable_sort(of_rule, std::greater(), &Finding::level);
    Finding& finding = findings.emplace_back(of_rule.front());
    finding.message += and_more(of_rule.size() - 1);
    if (of_rule.size() > 1) finding.items = std::move(of_rule);
  }
}

/// Calls `visit` with each finding and item, and a name for it that holds nothing of where its car lies.
template <typename Visit>
void each_fault(const std::vector<Finding>& findings, Visit visit) {
  std::unordered_map<std::string, size_t> seen;
  const auto name = [&](const Finding& fault) {
    const Location& at = fault.location;
    // What is about the whole car has its place at whichever file the car offers.
    const std::string_view file =
        at.line == 0 && at.node.empty() ? "" : file_name(at.inner.empty() ? at.path : at.inner);
    const std::string identity =
        formatted("{}\n{}\n{}\n{}", fault.rule->id, lower(file), lower(fault.subject), fault.part);
    visit(fault, formatted("{}\n{}", identity, seen[identity]++));
  };
  for (const Finding& finding : findings) {
    name(finding);
    for (const Finding& item : finding.items) name(item);
  }
}

}  // namespace

size_t keep_new(std::vector<Finding>& findings, const KnownLevel& known) {
  const auto is_known = [&](const Finding& fault) { return known(fault.fingerprint) >= fault.level; };
  std::vector<Finding> shown;
  size_t hidden = 0;
  for (Finding& finding : findings) {
    const auto raises_it = [&](const Finding& item) {
      return item.level == finding.level && !is_known(item);
    };
    if (is_known(finding) || (known(finding.fingerprint) && std::ranges::any_of(finding.items, raises_it))) {
      ++hidden;
      std::erase_if(finding.items, is_known);
      promote(std::move(finding.items), shown);
    } else {
      shown.push_back(std::move(finding));
    }
  }
  std::ranges::stable_sort(shown, std::greater(), &Finding::level);
  findings = std::move(shown);
  return hidden;
}

size_t keep_new(std::vector<Finding>& findings, const std::vector<Finding>& earlier) {
  std::unordered_map<std::string, Level> by_name;
  each_fault(earlier,
             [&](const Finding& fault, std::string name) { by_name[std::move(name)] = fault.level; });
  std::unordered_map<std::string, Level> by_fingerprint;
  each_fault(findings, [&](const Finding& fault, const std::string& name) {
    if (const auto known = by_name.find(name); known != by_name.end())
      by_fingerprint[fault.fingerprint] = known->second;
  });
  return keep_new(findings, [&](const std::string& fingerprint) {
    const auto known = by_fingerprint.find(fingerprint);
    return known == by_fingerprint.end() ? std::nullopt : std::optional(known->second);
  });
}

}  // namespace scrutineer::workspace
