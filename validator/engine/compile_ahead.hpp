#pragma once

#include <atomic>

#include "engine/rule_set.hpp"

namespace scrutineer::engine {

/// Compiles the rules for this kind of target. For a spare thread: it only saves the checking one that work.
void compile_ahead(const RuleSet& rules, const TargetKind& kind, const std::atomic<bool>& is_too_late);

}  // namespace scrutineer::engine
