#include "cli/baseline_files.hpp"
#include "cli/changes.hpp"
#include "cli/checking.hpp"
#include "cli/commands.hpp"
#include "cli/parallel.hpp"
#include "cli/watch.hpp"

namespace scrutineer::cli {
namespace {

int check(const Arguments& arguments) {
  const Outputs outputs = Outputs::of(arguments);
  const size_t jobs = jobs_of(arguments);
  arguments.refuse_together("staged", "since");
  for (const std::string_view other : {"staged", "since", "write-baseline"})
    arguments.refuse_together("watch", other);
  if (arguments.has("watch")) watch(arguments, outputs, jobs);

  Plan plan(arguments, arguments.operands);
  if (arguments.has("staged")) {
    keep_staged(plan);
  } else if (const std::optional<std::string> ref = arguments.value("since")) {
    keep_changed_since(plan, *ref);
  } else {
    plan.require_targets();
  }
  Report report = check_all(plan, outputs, jobs);
  if (const std::optional<std::string> file = arguments.value("write-baseline")) {
    write_baseline(*file, plan, report);
  } else {
    apply_baselines(plan, report);
  }
  outputs.write(report);
  return report.failed() ? status::failed : status::passed;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Check cars, laps and Evo packages",
      .usages = {"[PATH...]"},
      .description =
          "PATH is a car, a data folder, a file in a car, an archive, a lap, an Evo package, or any folder\n"
          "above them; by default the working folder.\n"
          "Exit status: 0 passed, 1 a finding at or above --fail-on, 2 the run could not be made.",
      .options = with_plan_options({
          {"format", "FORMAT", "text (default), sarif, junit, json, github, markdown, html or gitlab"},
          {"report", "FORMAT=FILE", "also write a report to a file; may be repeated"},
          {"fail-on", "LEVEL", "the lowest level that fails: error, warning (default) or note"},
          {"strict", "", "fail when anything could not be checked"},
          {"staged", "", "only the cars that the next commit changes"},
          {"since", "REF", "only the cars that changed since this branch parted from REF"},
          {"baseline", "FILE", "report only the findings that are not in this file"},
          {"write-baseline", "FILE", "record today's findings in this file"},
          {"watch", "", "check a car again whenever its files change"},
          {"verbose", "", "show every repeat, and every rule that was not checked"},
          jobs_option,
      }),
      .run = check};
}

}  // namespace scrutineer::cli
