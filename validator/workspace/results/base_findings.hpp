#pragma once

#include "workspace/discovery/plan.hpp"

namespace scrutineer::workspace {

/// Lists each finding that lies in a base once, with the cars that have it. The report is on the plan's
/// targets.
void fold_base_findings(const Plan& plan, Report& report);

}  // namespace scrutineer::workspace
