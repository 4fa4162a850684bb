#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "host/disk.hpp"
#include "report/formats.hpp"
#include "workspace/commands/views.hpp"

namespace scrutineer::cli {
namespace {

int inspect_file(const Arguments& arguments) {
  arguments.expect_operands(1, 1);
  if (arguments.has("game") && !arguments.has("expand"))
    throw UsageError("--game is for `inspect --expand` only.");
  const std::string text = workspace::inspect(host::file_system(), {.path = arguments.operands[0],
                                                                    .format = arguments.value("format"),
                                                                    .car_id = arguments.value("car-id"),
                                                                    .expand = arguments.has("expand"),
                                                                    .game = arguments.value("game")});
  print(arguments.value("format") == "json" ? report::sealed_json(text) : text);
  return status::passed;
}

}  // namespace

Command inspect_command() {
  return {.name = "inspect",
          .summary = "Show what is in a model, animation, pose, data.acd, INI, lap or Evo package",
          .usages = {"FILE", "FILE --expand [--game DIR]"},
          .description =
              "An INI is shown as the game reads it. The text is stable, so it serves as a Git textconv.",
          .options = {{"format", "FORMAT", "text (default) or json; for a lap also csv or svg"},
                      {"car-id", "NAME", "unlocks a data.acd whose folder is named otherwise"},
                      {"expand", "", "show a CSP config after its includes, variables and templates"},
                      game_option},
          .run = inspect_file};
}

}  // namespace scrutineer::cli
