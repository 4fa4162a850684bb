#include "cli/checking.hpp"
#include "cli/commands.hpp"
#include "cli/parallel.hpp"

namespace scrutineer::cli {
namespace {

int check(const Arguments& arguments) {
  const Outputs outputs = Outputs::of(arguments);
  const size_t jobs = jobs_of(arguments);
  Plan plan(arguments, arguments.operands);
  plan.require_targets();
  Report report = check_all(plan, outputs, jobs);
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
          {"verbose", "", "show every repeat, and every rule that was not checked"},
          jobs_option,
      }),
      .run = check};
}

}  // namespace scrutineer::cli
