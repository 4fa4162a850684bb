#pragma once

#include <string>

#include "cli/plan.hpp"

// Both take the report on all of the plan's targets, hide its known findings, say so in its remarks, and
// throw UsageError.
namespace scrutineer::cli {

/// Applies to each target the baseline that its settings name.
void apply_baselines(const Plan& plan, Report& report);

/// Records the findings in `file`. What it holds about other targets stays, unless they no longer exist.
void write_baseline(const std::string& file, const Plan& plan, Report& report);

}  // namespace scrutineer::cli
