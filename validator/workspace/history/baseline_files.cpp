#include "workspace/history/baseline_files.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "workspace/history/baseline.hpp"
#include "workspace/settings/paths.hpp"

namespace scrutineer::workspace {
namespace {

Baseline read_baseline(const io::FileSystem& files, const std::string& file) {
  const std::string shown = files.shown(file);
  if (!files.kind_at(file)) {
    throw UsageError(formatted(
        "there is no baseline {}. Make it with `scrutineer check --write-baseline {}`.", shown, shown));
  }
  return {shown, to_utf8(files.read_whole(shown))};
}

/// A name that had to be escaped cannot be looked up, and is taken to exist.
bool is_gone(const std::string& target, const Plan& plan) {
  return target.find('\\') == std::string::npos && plan.is_gone(anchored(plan.root(), target));
}

/// An entry's own baseline does not reach a league's rules.
const std::optional<std::string>& baseline_of(const Target& target, bool is_binding) {
  return is_binding && target.league ? target.league->steward.baseline : target.settings->baseline;
}

size_t hide_known(const Baseline& baseline, std::string_view name,
                  const std::function<bool(const Finding&)>& governs, TargetReport& target) {
  std::vector<Finding>& findings = target.findings;
  const auto beyond = std::stable_partition(findings.begin(), findings.end(), governs);
  std::vector<Finding> others(std::make_move_iterator(beyond), std::make_move_iterator(findings.end()));
  findings.erase(beyond, findings.end());
  const size_t hidden = baseline.hide_known(target.path, findings);
  target.hide(Hidden::Kind::baselined, name, hidden);
  std::ranges::move(others, std::back_inserter(findings));
  std::ranges::stable_sort(findings, std::greater(), &Finding::level);
  return hidden;
}

std::string stale_remark(const std::vector<Baseline::Entry>& stale, const std::string& name) {
  constexpr size_t most_listed = 5;
  std::vector<std::string> listed;
  for (const Baseline::Entry& entry : std::span(stale).first(std::min(stale.size(), most_listed))) {
    listed.push_back(formatted("{} in {}", entry.rule, entry.file));
  }
  if (stale.size() > most_listed) listed.push_back(formatted("{} more", stale.size() - most_listed));
  return formatted(
      "The baseline {} has {} stale {}, no longer found: {}. --write-baseline removes such entries.", name,
      stale.size(), stale.size() == 1 ? "entry" : "entries", join(listed, ", "));
}

}  // namespace

void hide_baselined(const Plan& plan, Report& report) {
  std::map<std::string, std::set<size_t>> governed;
  for (size_t index = 0; index < plan.targets().size(); ++index) {
    for (const bool is_binding : {false, true}) {
      if (const auto& file = baseline_of(plan.targets()[index], is_binding)) governed[*file].insert(index);
    }
  }
  for (const auto& [file, indices] : governed) {
    Baseline baseline = read_baseline(plan.files(), file);
    const std::string name = printable(relative_path(file, plan.root()));
    std::vector<TargetReport*> targets;
    for (const size_t index : indices)
      baseline.follow_aliases(*targets.emplace_back(&report.targets[index]),
                              *plan.targets()[index].settings->policy.rules());
    const std::vector<Baseline::Entry> stale = baseline.stale(targets);
    const std::vector<std::string> known = baseline.targets();
    size_t hidden = 0;
    for (const size_t index : indices) {
      const auto governs = [&, &own = file](const Finding& finding) {
        return baseline_of(plan.targets()[index], finding.is_binding) == own;
      };
      hidden += hide_known(baseline, name, governs, report.targets[index]);
    }
    if (hidden > 0) {
      report.remarks.push_back(
          formatted("The baseline {} hides {}.", name, counted(hidden, "known finding")));
    } else if (stale.empty() && !known.empty()) {
      const auto is_here = [&](const std::string& target) { return target != "." && !is_gone(target, plan); };
      if (std::none_of(known.begin(), known.end(), is_here)) {
        report.remarks.push_back(
            formatted("The baseline {} matches nothing here. If it was written from another folder, give "
                      "that as --root.",
                      name));
      }
    }
    if (!stale.empty()) report.remarks.push_back(stale_remark(stale, name));
    if (baseline.has_coarse_entries(targets)) {
      report.remarks.push_back(
          formatted("The baseline {0} is of an earlier format, in which one entry can hide further faults of "
                    "its kind. Write it again with `scrutineer check --write-baseline {0}`.",
                    name));
    }
  }
}

std::string write_baseline(const std::string& file, const Plan& plan, Report& report) {
  const bool has_entries =
      plan.files().kind_at(file) == io::Entry::Kind::file && !plan.files().read_whole(file).empty();
  Baseline baseline = has_entries ? read_baseline(plan.files(), plan.files().absolute(file)) : Baseline();
  for (const std::string& target : baseline.targets()) {
    const auto was_searched = [&](const std::string& path) {
      return is_within(anchored(plan.root(), target), path);
    };
    if (std::any_of(plan.paths().begin(), plan.paths().end(), was_searched) && is_gone(target, plan))
      baseline.forget(target);
  }
  std::vector<TargetReport*> targets;
  targets.reserve(report.targets.size());
  for (size_t index = 0; index < report.targets.size(); ++index)
    baseline.follow_aliases(*targets.emplace_back(&report.targets[index]),
                            *plan.targets()[index].settings->policy.rules());
  baseline.record(targets);
  size_t recorded = 0;
  for (TargetReport* target : targets)
    recorded += hide_known(
        baseline, printable(file), [](const Finding&) { return true; }, *target);
  report.remarks.push_back(
      formatted("Recorded {} in the baseline {}.", counted(recorded, "finding"), printable(file)));
  return baseline.text();
}

}  // namespace scrutineer::workspace
