#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/pack_commands.hpp"
#include "cli/scope_options.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "host/disk.hpp"
#include "workspace/commands/fix.hpp"
#include "workspace/fixing/line_diff.hpp"

namespace scrutineer::cli {
namespace {

using workspace::RepairedFile;

void show_diff(const RepairedFile& file, const std::string& shown) {
  if (looks_like_utf16(file.before)) {
    print(formatted("{} would be converted from UTF-16, which a diff cannot show.", shown));
  } else {
    print_verbatim(workspace::unified_diff(shown, file.before, file.after));
  }
}

void write(const RepairedFile& file, const std::string& shown) {
  if (host::read_named_file(file.path) != file.before)
    throw UsageError(formatted("{} was changed by something else meanwhile", shown));
  host::write_file(file.path, file.after);
}

std::string marked(char mark, std::string_view lines) {
  constexpr size_t longest_line = 200;
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  std::string text;
  for (const std::string_view line : lines.empty() ? std::vector<std::string_view>() : split(lines, '\n'))
    text += formatted("  {} {}\n", mark,
                      printable(shortened(replace_all(trim_right(line), "\t", " "), longest_line)));
  return text;
}

std::string list_of_fixes(const RepairedFile& file, const std::string& shown) {
  std::string text;
  for (const workspace::Fixed& finding : file.fixed) {
    const std::string line = finding.location.line > 0 ? formatted(":{}", finding.location.line) : "";
    text += printable(formatted("{}{}: {} [{}]", shown, line, finding.fix.value_or(Fix()).title,
                                finding.rule->id)) +
            "\n";
    // A change of encoding touches every line and changes none.
    if (looks_like_utf16(file.before) && &finding == file.fixed.data()) continue;
    for (const auto& [before, after] : finding.lines) text += marked('-', before) + marked('+', after);
  }
  return text;
}

/// Writes or shows the repairs, and goes on where the output is lost.
class Repairer {
 public:
  Repairer(const io::FileSystem& disk, const workspace::FixResult& result) : disk_(disk), result_(result) {}

  size_t fixed = 0;
  size_t files = 0;
  bool failed = false;
  std::optional<std::string> lost_output;

  std::string shown(const std::string& path) const { return printable(relative_path(path, result_.root)); }

  void tell(const std::string& text) {
    try {
      print(text);
    } catch (const UsageError& error) {
      lost_output = error.what();
    }
  }

  void show_all() {
    for (const RepairedFile& file : result_.files) {
      show_diff(file, shown(join_path(file.path, file.inner)));
      count(file);
    }
  }

  void write_all() {
    for (const RepairedFile& file : result_.files) {
      if (file.inner.empty() && attempt([&] { write(file, shown(file.path)); })) list(file);
    }
    // data.acd is not to get ahead of a data folder that could not be written.
    if (failed) return;
    for (const PackedData& archive : result_.archives) {
      std::string outcome;
      if (!attempt([&] { outcome = write_and_describe(disk_, archive); })) continue;
      for (const RepairedFile& file : result_.files) {
        if (file.path == archive.path) list(file);
      }
      tell(outcome);
    }
  }

 private:
  template <typename Write>
  bool attempt(Write write_one) {
    try {
      write_one();
      return true;
    } catch (const UsageError& error) {
      print_error(formatted("{}. The file is as it was.", error.what()));
      failed = true;
      return false;
    }
  }

  void count(const RepairedFile& file) {
    fixed += file.fixed.size();
    ++files;
  }

  void list(const RepairedFile& file) {
    tell(list_of_fixes(file, describe({.path = shown(file.path), .inner = file.inner})));
    count(file);
  }

  const io::FileSystem& disk_;
  const workspace::FixResult& result_;
};

int fix(const Arguments& arguments) {
  const workspace::FixOptions options{
      .unsafe = arguments.has("unsafe"), .pack = arguments.has("pack"), .only = arguments.values("only")};
  const bool only_diff = arguments.has("diff");
  const workspace::Scope scope = scope_of(arguments);
  const workspace::FixResult result = workspace::fix(scope, options);
  Repairer repairer(scope.files, result);
  only_diff ? repairer.show_all() : repairer.write_all();
  std::string text;
  for (const std::string& remark : result.remarks) text += remark + "\n";
  for (const std::string& archive : result.to_repack) {
    text += formatted("Repack {}{} with `scrutineer pack`: the game reads it, and not the data folder.\n",
                      repairer.shown(archive), only_diff ? " afterwards" : "");
  }
  for (const PackedData& archive : result.archives) {
    if (only_diff) text += formatted("Would pack {} again.\n", repairer.shown(archive.path));
  }
  text += repairer.fixed == 0
              ? "Nothing was fixed."
              : formatted("{} {} in {}.", only_diff ? "Would fix" : "Fixed",
                          counted(repairer.fixed, "finding"), counted(repairer.files, "file"));
  if (result.remaining > 0)
    text += formatted(" That leaves {}: see `scrutineer check`.", counted(result.remaining, "finding"));
  if (result.unsafe > 0 && !options.unsafe) text += formatted(" --unsafe would fix {}.", result.unsafe);
  if (result.packed > 0) {
    text += formatted(
        "\ndata.acd is changed only on request. `scrutineer fix --pack{}` fixes {} in it, and keeps a "
        "backup.",
        result.packed_unsafe > 0 ? " --unsafe" : "", counted(result.packed, "finding"));
  }
  only_diff ? print_aside(text) : repairer.tell(text);
  if (repairer.lost_output)
    throw UsageError(formatted("{}. The run went on without it:\n{}", *repairer.lost_output, text));
  return repairer.failed ? status::not_run : status::passed;
}

}  // namespace

Command fix_command() {
  return {
      .name = "fix",
      .summary = "Fix what can be fixed in a car's text files",
      .usages = {"[PATH...]"},
      .description =
          "Changes only the bytes concerned, in the cars that `check` would check. A safe fix keeps what "
          "the\n"
          "game does, or restores what was plainly meant. data.acd is changed only with --pack, and models\n"
          "and archives never.",
      .options = with_scope_options({
          {"diff", "", "show the changes as a patch, and write nothing"},
          {"only", "RULE", "only the fixes of this rule, or pattern of rules; may be repeated"},
          {"unsafe", "", "also make the fixes that need a look afterwards"},
          {"pack", "", "also fix inside data.acd, or pack it again after fixing data/; keeps a backup"},
          jobs_option,
      }),
      .run = fix};
}

}  // namespace scrutineer::cli
