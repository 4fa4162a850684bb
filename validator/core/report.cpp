#include "core/report.hpp"

#include <algorithm>

namespace scrutineer {

bool TargetReport::failed() const {
  return (strict && !not_checked.empty()) ||
         std::any_of(findings.begin(), findings.end(),
                     [this](const Finding& finding) { return fails(finding); });
}

bool Report::failed() const {
  return std::any_of(targets.begin(), targets.end(),
                     [](const TargetReport& target) { return target.failed(); });
}

void Totals::add(const TargetReport& target) {
  for (const Finding& finding : target.findings) {
    ++(finding.level == Level::error ? errors : finding.level == Level::warning ? warnings : notes);
  }
  for (const NotChecked& group : target.not_checked) not_checked += group.rules.size();
}

Totals totals(const Report& report) {
  Totals sum;
  for (const TargetReport& target : report.targets) sum.add(target);
  return sum;
}

}  // namespace scrutineer
