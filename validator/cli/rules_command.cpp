
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "core/errors.hpp"
#include "host/disk.hpp"
#include "workspace/commands/rules.hpp"
#include "workspace/editor/session.hpp"
#include "workspace/settings/choices.hpp"

namespace scrutineer::cli {
namespace {

int test_rules(const Arguments& arguments) {
  std::vector<std::string> files = arguments.values("rules");
  files.insert(files.end(), arguments.operands.begin() + 1, arguments.operands.end());
  const workspace::TestedRules tested =
      workspace::test_rules(host::file_system(), files, arguments.has("verbose"));
  print(tested.text);
  return tested.failed > 0 ? status::failed : status::passed;
}

int rules(const Arguments& arguments) {
  arguments.expect_operands(1, arguments.operands.size());
  const std::string& action = arguments.operands[0];
  workspace::expect_one_of("the word after `rules`", action, {"list", "test", "facts", "keys"});
  if (action != "list" && (arguments.has("format") || arguments.has("config"))) {
    throw UsageError("--format and --config are for `rules list` only.");
  }
  if (action == "test") return test_rules(arguments);
  arguments.expect_operands(1, 1);
  const bool as_markdown = arguments.choice("format", {"text", "markdown"}) == "markdown";
  print(action == "list"   ? workspace::list_rules(scope_of(arguments), as_markdown)
        : action == "keys" ? workspace::ini_reference(scope_of(arguments))
                           : workspace::list_facts());
  return status::passed;
}

}  // namespace

Command rules_command() {
  return {.name = "rules",
          .summary = "List the rules, run their examples, or list the facts that rules can use",
          .usages = {"list", "test [FILE...]", "facts", "keys"},
          .description =
              "list   The built-in rules, and those of the packs that the working folder's settings name.\n"
              "test   Runs the examples in these packs; by default those of the built-in rules.\n"
              "facts  The subjects, fields and functions of the rule language, as Markdown.\n"
              "keys   The sections and keys of a car's INIs, with meaning, unit and range, as Markdown.",
          .options = {{"format", "FORMAT", "for list: text (default), or markdown for the full reference"},
                      {"verbose", "", "for test: also show the rules that pass, with their findings"},
                      rules_option,
                      config_option},
          .run = rules};
}

}  // namespace scrutineer::cli
