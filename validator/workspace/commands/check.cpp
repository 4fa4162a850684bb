#include "workspace/commands/check.hpp"

#include "workspace/checking/checking.hpp"
#include "workspace/history/changes.hpp"
#include "workspace/history/versions.hpp"
#include "workspace/results/finishing.hpp"
#include "workspace/results/outputs.hpp"

namespace scrutineer::workspace {

CheckResult check(const CheckRequest& request) {
  const Scope& scope = request.scope;
  const Changed& changed = request.changed;
  const Plan all = plan_for(scope, changed, request.write_baseline);
  refuse_overwriting(all, request.reports, request.write_baseline);

  CheckResult result;
  const Plan plan = changed.hook_files
                        ? without_earlier_batches(all, *changed.hook_files, changed.hook, result.hook_note)
                        : all;
  Finishing finishing;
  if (request.write_baseline)
    finishing.new_baseline = &result.baseline.emplace(io::NewFile{*request.write_baseline});
  if (changed.only_new)
    finishing.after_baselines = [&](Report& report) {
      hide_old_findings(plan, scope, *changed.since, report);
    };
  result.report = finish_report(plan, check_targets(plan, scope, request.reports), finishing);
  return result;
}

}  // namespace scrutineer::workspace
