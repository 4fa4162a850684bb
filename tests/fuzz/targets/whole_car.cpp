#include <map>

#include "car/model/car.hpp"
#include "car/views/portrait.hpp"
#include "core/format.hpp"
#include "fuzz/changed_car.hpp"
#include "support/memory_car.hpp"
#include "support/report_flaw.hpp"
#include "workspace/fixing/line_diff.hpp"
#include "workspace/fixing/repair.hpp"

// A changed car goes through the rules, and then the reports and the repairs.
namespace scrutineer::fuzz {
namespace {

const engine::Policy& all_rules() {
  static const engine::Policy policy(workspace::load_rules());
  return policy;
}

/// The rules that read one of these files are those that cannot be decided while the files are not at hand.
engine::Policy find_rules_that_read(const std::vector<std::string>& paths) {
  testing::CarFiles files = testing::sample_files();
  for (const std::string& path : paths) files[path] = "version https://git-lfs.github.com/spec/v1\n";
  engine::Policy policy = all_rules();
  policy.set_level("*", "off");
  for (const NotChecked& group : engine::check(testing::place_of(files), all_rules(), {}).not_checked) {
    for (const RuleInfo* rule : group.rules) policy.set_level(rule->id, level_name(rule->level));
  }
  return policy;
}

/// Null for paths that the fuzzer has made up, of which there is no end.
const engine::Policy* rules_that_read(const std::vector<std::string>& paths) {
  static std::map<std::vector<std::string>, engine::Policy> known;
  if (!std::ranges::all_of(paths, [](const auto& path) { return testing::sample_files().contains(path); }))
    return nullptr;
  if (!known.contains(paths)) known.emplace(paths, find_rules_that_read(paths));
  return &known.at(paths);
}

void write(const report::Format& format, const engine::Place& place, Report& report) {
  if (format.needs_portrait) {
    const model::Car car(std::make_shared<model::CarFolder>(place, engine::OpenOptions()));
    report.targets[0].portrait = views::portrait_of(car, {});
  }
  const std::string_view flaw = testing::flaw_in(format.name, format.write(report, {.verbose = true}));
  require(flaw.empty(), formatted("the {} report is well-formed; {}", format.name, flaw).c_str());
}

void repair(const engine::Place& place, const engine::Policy& policy) {
  const auto find_faults = [&](const engine::Place& draft) {
    return engine::check(draft, policy, {}).findings;
  };
  for (const workspace::RepairedFile& file :
       workspace::plan_repair(place, find_faults, [](const Finding&) { return true; }).files)
    workspace::unified_diff(file.path, file.before, file.after);
}

void check(const ChangedCar& car) {
  const engine::Policy* readers = car.is_due(0, 11) ? nullptr : rules_that_read(car.paths);
  const engine::Policy& policy = readers != nullptr ? *readers : all_rules();
  Report report{.targets = {engine::check(car.place, policy, {.list_applied = true})}};
  const std::span<const report::Format> formats = report::formats();
  const size_t steps = 3 * (formats.size() + 1);  // Two inputs in three end with the rules.
  for (size_t step = 0; step < formats.size(); ++step) {
    if (car.is_due(step, steps)) write(formats[step], car.place, report);
  }
  if (car.is_due(formats.size(), steps) &&
      std::ranges::any_of(report.targets[0].findings, workspace::is_fixable))
    repair(car.place, policy);
}

}  // namespace

Target whole_car() { return changed_cars(check); }

}  // namespace scrutineer::fuzz
