#include "workspace/results/finishing.hpp"

#include <algorithm>

#include "core/utf8.hpp"
#include "workspace/history/baseline_files.hpp"
#include "workspace/results/base_findings.hpp"

namespace scrutineer::workspace {

Report finish_report(const Plan& plan, std::vector<TargetReport> results, const Finishing& finishing) {
  Report report{.targets = std::move(results)};
  for (const std::string& remark : plan.remarks()) report.remarks.push_back(printable(remark));
  for (const std::string& remark : plan.settings().remarks()) report.remarks.push_back(printable(remark));
  std::set<std::shared_ptr<const void>> owners;
  for (const Target& target : plan.targets())
    std::ranges::copy(target.rule_owners(), std::inserter(owners, owners.end()));
  report.rule_owners.assign(owners.begin(), owners.end());

  if (finishing.new_baseline != nullptr) {
    finishing.new_baseline->bytes = write_baseline(finishing.new_baseline->path, plan, report);
  } else {
    hide_baselined(plan, report);
  }
  if (finishing.after_baselines) finishing.after_baselines(report);
  if (!finishing.keeps_every_finding) {
    fold_base_findings(plan, report);
    conclude(report);
  }
  return report;
}

}  // namespace scrutineer::workspace
