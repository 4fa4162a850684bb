#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/plan.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "inspect/car_files.hpp"
#include "inspect/evo_package.hpp"
#include "inspect/lap.hpp"
#include "io/disk.hpp"
#include "io/platform.hpp"

namespace scrutineer::cli {
namespace {

std::string describe_lap(const std::string& path, const Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "json", "csv", "svg"});
  const model::Lap lap(*io::open_file(path));
  if (format == "json") return inspect::lap_json(lap);
  if (format == "csv") return inspect::lap_csv(lap);
  return format == "svg" ? inspect::lap_svg(lap) : inspect::lap_text(lap);
}

std::string describe_file(const std::string& path, const Arguments& arguments) {
  const std::string extension = file_extension(path);
  if (extension == "tc") return describe_lap(path, arguments);
  const bool as_json = arguments.choice("format", {"text", "json"}) == "json";
  if (extension == "kspkg") {
    const model::EvoPackage package(io::open_file(path));
    return as_json ? inspect::evo_package_json(package) : inspect::evo_package_text(package);
  }
  std::optional<std::string> text =
      inspect::inspect_car_file(io::absolute_path(path), as_json, arguments.value("car-id"));
  if (!text) {
    throw UsageError(formatted("{} is not a .kn5, .ksanim, .knh, .acd, .ini, .tc or .kspkg file.", path));
  }
  return std::move(*text);
}

int inspect_file(const Arguments& arguments) {
  arguments.expect_operands(1, 1);
  const std::string& path = arguments.operands[0];
  const std::optional<io::Entry::Kind> kind = io::kind_at(path);
  if (!kind) throw UsageError(formatted("there is no file {}.", path));
  if (kind == io::Entry::Kind::folder) {
    throw UsageError(formatted("{0} is a folder. Name a file in it, or run `scrutineer check {0}`.", path));
  }
  try {
    const std::string text = describe_file(path, arguments);
    // Spelt with an escape, the one thing in JSON that print() would alter stays valid.
    print(arguments.value("format") == "json" ? replace_all(text, "##[", "##\\u005B") : text);
  } catch (const ReadError& error) {
    throw UsageError(formatted("{} cannot be read: {}{}.", path, error.what(),
                               error.offset ? formatted(" (at byte {})", *error.offset) : ""));
  }
  return status::passed;
}

}  // namespace

Command inspect_command() {
  return {.name = "inspect",
          .summary = "Show what is in a model, clip, pose, data.acd, INI, lap or Evo package",
          .usages = {"FILE"},
          .description =
              "An INI is shown as the game reads it. The text is stable, so it serves as a Git textconv.",
          .options = {{"format", "FORMAT", "text (default) or json; for a lap also csv or svg"},
                      {"car-id", "NAME", "unlocks a data.acd whose folder is named otherwise"}},
          .run = inspect_file};
}

}  // namespace scrutineer::cli
