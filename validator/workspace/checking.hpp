#pragma once

#include "workspace/check.hpp"
#include "workspace/plan.hpp"

namespace scrutineer::workspace {

/// Safe to call from several threads.
TargetReport check_target(const Plan& plan, const Target& target, const CheckRequest& request);

/// The report on a plan, given the result for each of its targets. No baseline is applied.
Report report_of(const Plan& plan, std::vector<TargetReport> results);

}  // namespace scrutineer::workspace
