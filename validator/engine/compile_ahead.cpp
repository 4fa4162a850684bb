#include "engine/compile_ahead.hpp"

#include "engine/compiled.hpp"

namespace scrutineer::engine {

void compile_ahead(const RuleSet& rules, const TargetKind& kind, const std::atomic<bool>& is_too_late) {
  // From the last, so that the thread that runs the rules never waits for this one to finish the next.
  for (const Rule::Phase phase : {Rule::Phase::last, Rule::Phase::ordinary, Rule::Phase::explaining}) {
    const std::vector<Rule>& all = rules.compiled().rules;
    for (auto rule = all.rbegin(); rule != all.rend() && !is_too_late; ++rule) {
      if (rule->target == &kind && rule->phase == phase) rule->head.get().body.get();
    }
  }
}

}  // namespace scrutineer::engine
