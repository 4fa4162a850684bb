#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "workspace/commands/rules.hpp"

namespace scrutineer::cli {
namespace {

int explain(const Arguments& arguments) {
  arguments.expect_operands(1, 1);
  print(workspace::explain_rule(scope_of(arguments), arguments.operands[0]));
  return status::passed;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Say why a rule matters and how to satisfy it",
          .usages = {"RULE"},
          .description = "RULE is the id that a finding ends with, such as collider/too-many-triangles.",
          .options = {rules_option, config_option},
          .run = explain};
}

}  // namespace scrutineer::cli
