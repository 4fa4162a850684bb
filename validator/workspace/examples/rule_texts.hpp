#pragma once

#include <string>

#include "engine/rule_set.hpp"
#include "workspace/examples/rule_tests.hpp"

namespace scrutineer::workspace {

/// One line a rule: id, level and title.
std::string rule_list(const engine::RuleSet& rules);

/// All that is known of one rule, for a terminal.
std::string rule_explanation(const engine::RuleEntry& rule, const engine::RuleSet& rules,
                             const ExampleTexts& examples);

/// The same for every rule, as a Markdown page.
std::string rule_reference(const engine::RuleSet& rules, const ExampleTexts& examples);

}  // namespace scrutineer::workspace
