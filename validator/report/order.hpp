#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/report.hpp"

namespace scrutineer::report {

inline constexpr std::array levels_worst_first{Level::error, Level::warning, Level::note};

/// Findings of one rule at one level. Never empty.
using Repeats = std::vector<const Finding*>;

/// In the order of each group's first finding.
std::vector<Repeats> by_rule(const TargetReport& target);

/// By level across all targets, so that a limit cuts the least important.
std::vector<const Finding*> findings_worst_first(const Report& report);

/// Failed before passed, then by errors, warnings and notes.
std::vector<const TargetReport*> targets_worst_first(const Report& report);

Totals totals_of(const TargetReport& target);

}  // namespace scrutineer::report
