#pragma once

#include "cli/outputs.hpp"
#include "cli/plan.hpp"

namespace scrutineer::cli {

/// Checks one target, gathering as much as these outputs show. Safe to call from several threads.
TargetReport check_target(const Plan& plan, const Target& target, const Outputs& outputs);

/// The report on a plan, given the result for each of its targets. No baseline is applied.
Report report_of(const Plan& plan, std::vector<TargetReport> results);

Report check_all(const Plan& plan, const Outputs& outputs, size_t jobs);

}  // namespace scrutineer::cli
