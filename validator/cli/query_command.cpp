#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "core/format.hpp"
#include "core/utf8.hpp"
#include "workspace/commands/views.hpp"

namespace scrutineer::cli {
namespace {

int query(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands;
  arguments.expect_operands(2, operands.size());
  workspace::Scope scope = scope_of(arguments);
  scope.paths.assign(operands.begin() + 2, operands.end());
  std::string text;
  for (const workspace::QueryRow& row : workspace::query(scope, operands[0], operands[1]))
    text += printable(formatted("{}: {} = {}", describe(row.location), row.subject, row.value)) + "\n";
  print(text);
  if (text.empty()) print_aside(formatted("There is no {} here.", operands[0]));
  return status::passed;
}

}  // namespace

Command query_command() {
  return {.name = "query",
          .summary = "Show what an expression gives for each node, mesh, key or other subject",
          .usages = {"SUBJECT 'EXPRESSION' [PATH...]"},
          .description =
              "Tries an expression of the rule language, as in: scrutineer query mesh 'triangles' my_car\n"
              "`scrutineer rules facts` lists the subjects and their fields.",
          .options = with_scope_options({}),
          .run = query};
}

}  // namespace scrutineer::cli
