#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "host/disk.hpp"
#include "host/file_attributes.hpp"
#include "workspace/commands/init.hpp"

namespace scrutineer::cli {
namespace {

int init(const Arguments& arguments) {
  arguments.expect_operands(0, 1);
  const io::FileSystem files = host::file_system();
  const auto [top, survey, offered] =
      workspace::init(files, {.folder = arguments.operands.empty() ? "." : arguments.operands[0],
                              .workflow = arguments.has("workflow"),
                              .pre_commit = arguments.has("pre-commit"),
                              .git_hook = arguments.has("git-hook")});
  print(formatted("Found {} in {}.", counted(survey.cars, "car"), top));
  if (survey.base) {
    print(printable(formatted("The cars beside {} lack most of their data, which calls for `base = {}`.",
                              files.shown(*survey.base), file_name(*survey.base))));
  }
  if (survey.merges_files) {
    print(
        "Some cars hold parts of INIs, such as car.addon.ini, which only a script can merge. So no `base` is "
        "set: "
        "check the cars that the script builds, and name their sources as `sources` and `exclude`.");
  }
  if (survey.models_left_out) print("Models are absent or ignored by Git, which calls for `partial = true`.");
  if (survey.uses_lfs) print("Git LFS is in use: a checkout needs `git lfs pull` before it is checked.");
  for (const workspace::SetupFile& offer : offered) {
    const std::string shown = files.shown(offer.file.path);
    if (offer.is_taken) {
      print(formatted("{} is already there, and was left as it is.", shown));
      if (!offer.to_add.empty()) print(formatted("Add this to it:\n\n{}\n", offer.to_add));
    } else {
      host::write_file(offer.file.path, offer.file.bytes);
      if (offer.is_script) host::make_executable(offer.file.path);
      print(formatted("Wrote {}.", shown));
    }
    print(offer.next_step);
  }
  if (arguments.has("workflow") || arguments.has("pre-commit")) {
    print(
        "OWNER/scrutineer is a placeholder: replace OWNER with the GitHub account that you get Scrutineer "
        "from.");
  }
  return status::passed;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .summary = "Write settings that fit a repository, and on request its hook or workflow",
      .usages = {"[FOLDER]"},
      .description =
          "Writes scrutineer.ini at the top of the Git repository around FOLDER, or in FOLDER if there is\n"
          "none. A file that is already there is never changed.",
      .options = {{"workflow", "", "also write .github/workflows/scrutineer.yml"},
                  {"pre-commit", "", "also write .pre-commit-config.yaml"},
                  {"git-hook", "", "also write a plain Git hook, which needs no Python"}},
      .run = init};
}

}  // namespace scrutineer::cli
