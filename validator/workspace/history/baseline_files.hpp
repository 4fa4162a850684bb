#pragma once

#include <string>

#include "workspace/discovery/plan.hpp"

// Both take the report on all of the plan's targets, hide its known findings, say so in its remarks, and
// throw UsageError.
namespace scrutineer::workspace {

/// Applies to each target the baseline that its settings name.
void hide_baselined(const Plan& plan, Report& report);
/// The new text of `file`, with the findings recorded. What it holds about other targets stays, unless they
/// no longer exist.
std::string write_baseline(const std::string& file, const Plan& plan, Report& report);

}  // namespace scrutineer::workspace
