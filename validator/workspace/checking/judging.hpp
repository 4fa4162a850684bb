#pragma once

#include "workspace/discovery/plan.hpp"

namespace scrutineer::workspace {

/// Checks a place by the rules of a target of the plan: its own under its settings, and a league's under the
/// steward's. Safe to call from several threads.
TargetReport judge(const Plan& plan, const engine::Place& place, const Target& target,
                   const engine::CheckOptions& options);

}  // namespace scrutineer::workspace
