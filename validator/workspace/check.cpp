#include "workspace/check.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/utf8.hpp"
#include "workspace/baseline_files.hpp"
#include "workspace/bases.hpp"
#include "workspace/changes.hpp"
#include "workspace/checking.hpp"
#include "workspace/judging.hpp"
#include "workspace/outputs.hpp"
#include "workspace/parallel.hpp"
#include "workspace/versions.hpp"

namespace scrutineer::workspace {

namespace {

TargetReport report_on_gap(const Plan& plan, const Target& target, const Gap& gap) {
  const engine::Policy& policy = target.settings->policy;
  NotChecked all{gap.cause};
  for (size_t index = 0; index < policy.rules()->entries().size(); ++index) {
    if (!policy.adjustment(index).off) all.rules.push_back(policy.rules()->entries()[index].info);
  }
  const std::string path = relative_path(gap.path, plan.root);
  return {.kind = "folder",
          .name = target.place.name,
          .path = path,
          .anchor = path,
          .remarks = {printable(gap.sentence(path))},
          .not_checked = {all},
          .fail_on = target.settings->fail_on,
          .strict = target.settings->strict || gap.fails};
}

/// A file that was never added is absent from what was checked. This adds the findings that say why.
void add_untracked(TargetReport& result, const Plan& plan, const Target& target) {
  engine::Place place = target.place;
  place.tree = assembled(plan.with_untracked, place.path, target.bases);
  engine::CheckOptions options = plan.options_for(target);
  options.open.untracked = target.untracked;
  for (Finding& finding : engine::check(place, target.settings->policy, options).findings) {
    if (finding.rule->id == "file/not-in-git") result.findings.push_back(std::move(finding));
  }
  std::stable_sort(result.findings.begin(), result.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.level > b.level; });
}

std::vector<TargetReport> check_targets(const Plan& plan, const CheckRequest& request) {
  std::vector<TargetReport> results(plan.targets.size());
  for_each_index(results.size(), request.scope.workers,
                 [&](size_t index) { results[index] = check_target(plan, plan.targets[index], request); });
  return results;
}

}  // namespace

TargetReport check_target(const Plan& plan, const Target& target, const CheckRequest& request) {
  if (target.gap) return report_on_gap(plan, target, *target.gap);
  const Settings& settings = *target.settings;
  engine::CheckOptions options = plan.options_for(target);
  options.list_applied = request.list_applied;
  options.draw_portrait = request.draw_portrait;
  TargetReport result = judge(plan, target.place, target, options);
  if (!target.untracked.empty() && !plan.is_packed(target)) add_untracked(result, plan, target);
  if (settings.partial == true && options.open.partial == false && !result.findings.empty())
    result.remarks.emplace_back(
        "An archive must be complete: `partial = true` does not apply to it, and only --partial does.");
  result.strict = settings.strict;
  return result;
}

Report report_of(const Plan& plan, std::vector<TargetReport> results) {
  Report report{.targets = std::move(results)};
  for (const std::string& remark : plan.remarks) report.remarks.push_back(printable(remark));
  for (const std::string& remark : plan.settings.remarks()) report.remarks.push_back(printable(remark));
  std::set<std::shared_ptr<const void>> owners;
  for (const Target& target : plan.targets)
    std::ranges::copy(target.rule_owners(), std::inserter(owners, owners.end()));
  report.rule_owners.assign(owners.begin(), owners.end());
  return report;
}

CheckResult check(const CheckRequest& request) {
  Plan plan = plan_for(request);
  refuse_overwriting(plan, request);
  std::optional<io::NewFile> hook_note;
  if (request.hook_files) hook_note = skip_earlier_batches(plan, *request.hook_files, request.hook);
  CheckResult result{.report = report_of(plan, check_targets(plan, request)), .hook_note = hook_note};
  if (const std::optional<std::string>& file = request.write_baseline) {
    result.baseline = {*file, write_baseline(*file, plan, result.report)};
  } else {
    hide_baselined(plan, result.report);
    if (request.only_new) hide_old_findings(plan, request.scope, *request.since, result.report);
    fold_base_findings(plan, result.report);
    conclude(result.report);
  }
  return result;
}

}  // namespace scrutineer::workspace
