#pragma once

#include <functional>

#include "workspace/discovery/plan.hpp"

namespace scrutineer::workspace {

struct Finishing {
  /// Where given, the findings are recorded in this baseline, whose bytes are filled in, in place of applying
  /// any.
  io::NewFile* new_baseline = nullptr;
  /// May add or take out findings, once the known ones are gone.
  std::function<void(Report&)> after_baselines;
  /// Every finding stays with its own car, however many there are. Otherwise those of a base are listed once,
  /// and a flood is only counted.
  bool keeps_every_finding = false;
};

/// The one way from the result for each of the plan's targets to a report. Throws UsageError.
Report finish_report(const Plan& plan, std::vector<TargetReport> results, const Finishing& finishing = {});

}  // namespace scrutineer::workspace
