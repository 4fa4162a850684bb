#include "cli/pack_commands.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "host/disk.hpp"

namespace scrutineer::cli {
namespace {

int pack(const Arguments& arguments) {
  arguments.expect_operands(1, SIZE_MAX);
  const workspace::Scope scope = scope_of(arguments);
  for (const PackedData& data : workspace::pack(scope)) print(write_and_describe(scope.files, data));
  return status::passed;
}

int unpack(const Arguments& arguments) {
  arguments.expect_operands(1, 1);
  const workspace::Scope scope = scope_of(arguments);
  const Unpacked result = workspace::unpack(scope, arguments.value("out"));
  for (const io::NewFile& file : result.files) host::write_file(scope.files.shown(file.path), file.bytes);
  for (const std::string& remark : result.remarks) print(remark);
  print(formatted("Unpacked {} into {}.{}", counted(result.files.size(), "file"),
                  printable(scope.files.shown(result.folder)),
                  result.present > 0 ? formatted(" It had {} already.", result.present) : ""));
  if (!arguments.has("out")) print("The game still reads data.acd, so run `scrutineer pack` after an edit.");
  for (const std::string& sentence : result.skipped) print_error(sentence);
  return result.skipped.empty() ? status::passed : status::not_run;
}

}  // namespace

std::string write_and_describe(const io::FileSystem& files, const PackedData& data) {
  std::vector<std::string> lines = data.remarks;
  const std::string shown = printable(files.shown(data.path));
  if (data.before == data.bytes) {
    lines.push_back(formatted("{} is up to date.", shown));
  } else {
    const std::optional<std::string> backup = workspace::write_packed(files, data);
    lines.push_back(formatted("Packed {} into {}, for a folder named {}.", counted(data.entries, "file"),
                              shown, printable(data.id)));
    if (backup) lines.back() += formatted(" The old one is kept as {}.", printable(files.shown(*backup)));
  }
  return join(lines, "\n");
}

Command pack_command() {
  return {
      .name = "pack",
      .summary = "Write a car's data.acd from its data folder",
      .usages = {"CAR..."},
      .description =
          "The key comes from the name of the car's folder. Notes and backups in data/ stay out. A data.acd\n"
          "that is up to date keeps its bytes; any other is kept in the car's folder .scrutineer-backups.",
      .options = {car_id_option, rules_option, config_option, root_option},
      .run = pack};
}

Command unpack_command() {
  return {.name = "unpack",
          .summary = "Write the files of a car's data.acd into its data folder",
          .usages = {"CAR [--out DIR]"},
          .description =
              "A file that differs is never overwritten: then nothing is written, and the exit status is 2.\n"
              "data.acd stays as it is.",
          .options = {{"out", "DIR", "write the files straight into this folder"},
                      car_id_option,
                      rules_option,
                      config_option,
                      root_option},
          .run = unpack};
}

}  // namespace scrutineer::cli
