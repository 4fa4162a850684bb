#pragma once

#include <string>
#include <vector>

#include "workspace/settings/scope.hpp"

// The calls about the rules that hold in a scope's working folder. Each throws UsageError.
namespace scrutineer::workspace {

/// One line a rule, or as Markdown all that is known of each.
std::string list_rules(const Scope& scope, bool as_markdown);

std::string explain_rule(const Scope& scope, const std::string& id);

/// The subjects, fields and functions of the rule language, as Markdown.
std::string list_facts();

struct TestedRules {
  std::string text;
  size_t failed = 0;
};

/// Runs the examples in these packs, or without any those of the built-in rules.
TestedRules test_rules(const io::FileSystem& files, const std::vector<std::string>& packs, bool verbose);

}  // namespace scrutineer::workspace
