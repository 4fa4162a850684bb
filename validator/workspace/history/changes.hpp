#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workspace/discovery/plan.hpp"
#include "workspace/history/changed.hpp"

namespace scrutineer::workspace {

/// The plan for everything in the scope, or for what Git or pre-commit shows as changed, in which case its
/// remarks say so. Throws UsageError.
Plan plan_for(Scope scope, const Changed& wanted, const std::optional<std::string>& new_baseline);

/// pre-commit splits a long list of names over several calls. This leaves out what an earlier call of the
/// same run has checked, and fills in the note that tells the next call, if there may be one. `hook` tells
/// this hook's calls from those of another in the same run.
Plan without_earlier_batches(const Plan& plan, const std::vector<std::string>& names, const std::string& hook,
                             std::optional<io::NewFile>& next_note);

}  // namespace scrutineer::workspace
