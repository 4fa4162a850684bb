#include "workspace/commands/rules.hpp"

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "engine/check.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/examples/rule_texts.hpp"
#include "workspace/settings/settings.hpp"

namespace scrutineer::workspace {
namespace {

std::string advice_on(const std::string& id, const engine::RuleSet& rules) {
  constexpr size_t most_listed = 8;
  std::vector<std::string_view> ids;
  std::vector<std::string> related;
  for (const engine::RuleEntry& rule : rules.entries()) {
    ids.push_back(rule.info->id);
    if (rule.info->id.find(id) != std::string::npos) related.push_back(rule.info->id);
  }
  if (std::string suggestion = did_you_mean(id, ids); !suggestion.empty()) return suggestion;
  if (related.empty() || related.size() > most_listed) return " `scrutineer rules list` lists them.";
  return formatted(" Did you mean {}?", join(related, " or "));
}

std::vector<engine::PackText> packs_of(const Scope& scope) {
  const std::string& folder = scope.files.working_folder;
  return read_packs(scope.files, SettingsFinder(scope.files, scope.overrides, folder).of(folder)->packs);
}

}  // namespace

std::string list_rules(const Scope& scope, bool as_markdown) {
  const std::vector<engine::PackText> packs = packs_of(scope);
  const auto rules = load_rules(packs, engine::Compilation::at_once);
  return as_markdown ? rule_reference(*rules, ExampleTexts(packs)) : rule_list(*rules);
}

std::string explain_rule(const Scope& scope, const std::string& id) {
  const std::vector<engine::PackText> packs = packs_of(scope);
  const auto rules = load_rules(packs, engine::Compilation::at_once);
  const engine::RuleEntry* rule = rules->find(id);
  if (rule == nullptr) throw UsageError(formatted("there is no rule {}.{}", id, advice_on(id, *rules)));
  return rule_explanation(*rule, *rules, ExampleTexts(packs));
}

std::string list_facts() { return engine::describe_facts(target_kinds()); }

TestedRules test_rules(const io::FileSystem& files, const std::vector<std::string>& packs, bool verbose) {
  const std::vector<RuleTest> tests =
      packs.empty() ? test_built_in_rules() : test_packs(read_packs(files, packs));
  std::string text;
  size_t failed = 0;
  size_t untested = 0;
  for (const RuleTest& test : tests) {
    failed += test.passed() ? 0 : 1;
    untested += test.passed() && test.examples == 0 ? 1 : 0;
    if (test.passed() && test.examples > 0 && test.remarks.empty() && !verbose) continue;
    const std::string_view outcome = !test.passed()       ? "failed"
                                     : test.examples == 0 ? "has no examples"
                                                          : "passed";
    text += formatted("{}: {} {}\n", test.place, test.rule, outcome);
    for (const std::string& line : test.passed() ? test.remarks : test.problems)
      text += formatted("  {}\n", line);
    if (!verbose || !test.passed()) continue;
    for (const std::string& line : test.findings) text += formatted("  {}\n", line);
  }
  text += formatted("{}: {} passed, {} failed", counted(tests.size(), "rule"),
                    tests.size() - failed - untested, failed);
  return {text + (untested > 0 ? formatted(", {} without examples.", untested) : "."), failed};
}

}  // namespace scrutineer::workspace
