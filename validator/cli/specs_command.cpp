#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/scope_options.hpp"
#include "host/platform.hpp"
#include "report/specs_formats.hpp"
#include "workspace/commands/specs.hpp"

namespace scrutineer::cli {
namespace {

int specs(const Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "csv", "markdown", "html", "json"});
  const SpecSheet sheet = workspace::specs(scope_of(arguments));
  host::write_stream(host::Stream::out, format == "csv"        ? report::specs_csv(sheet)
                                        : format == "markdown" ? report::specs_markdown(sheet)
                                        : format == "html"     ? report::specs_html(sheet)
                                        : format == "json"
                                            ? report::specs_json(sheet)
                                            : report::specs_text(sheet, arguments.has("verbose")));
  if (format == "csv") {
    for (const std::string& remark : sheet.remarks) print_aside(remark);
  }
  return status::passed;
}

}  // namespace

Command specs_command() {
  return {.name = "specs",
          .summary = "Show each car in figures: mass, power, gearing, tyres, downforce and more",
          .usages = {"[PATH...]"},
          .description =
              "A PATH is a car, a folder of cars or an archive; by default the current folder.\n"
              "Power and torque are at the wheels. A figure that cannot be had is empty, never 0.\n"
              "Exit status: 0 the figures were written, 2 the run could not be made.",
          .options = with_scope_options({
              {"format", "FORMAT", "text (default), csv, markdown, html or json"},
              {"verbose", "", "as text, show every figure of every car"},
              jobs_option,
          }),
          .run = specs};
}

}  // namespace scrutineer::cli
