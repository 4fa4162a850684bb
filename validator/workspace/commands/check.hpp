#pragma once

#include <optional>
#include <string>

#include "core/report.hpp"
#include "workspace/checking/report_needs.hpp"
#include "workspace/history/changed.hpp"
#include "workspace/settings/scope.hpp"

namespace scrutineer::workspace {

struct CheckRequest {
  Scope scope;
  Changed changed;
  /// Records the findings in this baseline, in place of applying any.
  std::optional<std::string> write_baseline;
  ReportNeeds reports;
};

struct CheckResult {
  Report report;
  std::optional<io::NewFile> baseline;
  /// For the next batch of the same pre-commit run.
  std::optional<io::NewFile> hook_note;
};

/// Bad files are findings. Throws UsageError when the run cannot be made.
CheckResult check(const CheckRequest& request);

}  // namespace scrutineer::workspace
