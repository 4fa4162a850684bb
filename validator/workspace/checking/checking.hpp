#pragma once

#include "workspace/checking/report_needs.hpp"
#include "workspace/discovery/plan.hpp"

namespace scrutineer::workspace {

/// Safe to call from several threads.
TargetReport check_target(const Plan& plan, const Target& target, const ReportNeeds& needs);

/// The same for each target of the plan, by the scope's workers.
std::vector<TargetReport> check_targets(const Plan& plan, const Scope& scope, const ReportNeeds& needs);

}  // namespace scrutineer::workspace
