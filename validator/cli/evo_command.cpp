#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/errors.hpp"
#include "host/disk.hpp"
#include "workspace/commands/views.hpp"
#include "workspace/settings/choices.hpp"

namespace scrutineer::cli {
namespace {

int evo(const Arguments& arguments) {
  arguments.expect_operands(1, 2);
  workspace::expect_one_of("the word after `evo`", arguments.operands[0], {"extract"});
  const std::optional<std::string> out = arguments.value("out");
  if (!out) throw UsageError("evo extract needs --out DIR, the folder to write to.");
  const workspace::Extracted result = workspace::extract_evo(
      host::file_system(), {.package = arguments.operands.size() > 1 ? arguments.operands[1] : "",
                            .out = *out,
                            .layouts = arguments.value("layouts").value_or("")});
  for (const io::NewFile& file : result.files) host::write_file(file.path, file.bytes);
  print(result.summary);
  return result.failed ? status::failed : status::passed;
}

}  // namespace

Command evo_command() {
  return {
      .name = "evo",
      .summary = "Extract rosters, track outlines and setup ranges from an AC Evo package",
      .usages = {"extract [PACKAGE] --out DIR"},
      .description =
          "Without PACKAGE, the game's is looked for in AC_EVO_KSPKG and then in the Steam folders.\n"
          "Exit status 1 means that an entry is damaged, or that a layout's length needs checking.",
      .options = {{"out", "DIR", "the folder to write to, and whose rosters to complete"},
                  {"layouts", "FILE", "a CSV of folder,layout,slug,length that overrides slugs and lengths"}},
      .run = evo};
}

}  // namespace scrutineer::cli
