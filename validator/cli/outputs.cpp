#include "cli/outputs.hpp"

#include <algorithm>
#include <set>

#include "cli/console.hpp"
#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "host/disk.hpp"
#include "host/platform.hpp"
#include "workspace/settings/choices.hpp"

namespace scrutineer::cli {
namespace {

const report::Format* format_named(std::string_view what, std::string_view name) {
  std::vector<std::string_view> names;
  for (const report::Format& format : report::formats()) names.push_back(format.name);
  workspace::expect_one_of(what, name, names);
  return report::find_format(name);
}

}  // namespace

Outputs Outputs::of(const Arguments& arguments) {
  Outputs outputs{.console = format_named("--format", arguments.value("format").value_or("text")),
                  .verbose = arguments.has("verbose")};
  std::set<std::string> taken;
  for (const std::string& request : arguments.values("report")) {
    const size_t equals = request.find('=');
    if (equals == std::string::npos || equals + 1 == request.size()) {
      throw UsageError(
          formatted("--report takes FORMAT=FILE, such as sarif=report.sarif, not \"{}\".", request));
    }
    const std::string path = request.substr(equals + 1);
    outputs.files.push_back({format_named("the format of --report", request.substr(0, equals)), path});
    if (!taken.insert(host::absolute_path(path)).second && host::kind_at(path) != io::Entry::Kind::special) {
      throw UsageError(formatted("two reports would be written to {}. Give each a file of its own.", path));
    }
  }
  return outputs;
}

bool Outputs::any(bool report::Format::*need) const {
  return console->*need ||
         std::any_of(files.begin(), files.end(), [need](const File& file) { return file.format->*need; });
}

workspace::CheckRequest Outputs::request_for(workspace::Scope scope) const {
  workspace::CheckRequest request{.scope = std::move(scope),
                                  .reports = {.list_applied = any(&report::Format::needs_applied),
                                              .draw_portrait = any(&report::Format::needs_portrait)}};
  for (const File& file : files) request.reports.report_files.push_back(file.path);
  return request;
}

void Outputs::write(const Report& report) const {
  std::vector<std::string> problems;
  for (const File& file : files) {
    try {
      host::write_file(file.path, file.format->write(report, {.verbose = verbose}));
    } catch (const UsageError& error) {
      problems.emplace_back(error.what());
    }
  }
  host::write_stream(host::Stream::out,
                     console->write(report, {.colour = wants_colour(), .verbose = verbose}));
  if (console->aside != nullptr) host::write_stream(host::Stream::err, console->aside(report));
  if (!problems.empty())
    throw UsageError(join(problems, "; ") + ". Give --report a file that can be written.");
}

}  // namespace scrutineer::cli
