#include "workspace/watch.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>
#include <utility>

#include "host/folder_watcher.hpp"
#include "workspace/baseline_files.hpp"
#include "workspace/checking.hpp"
#include "workspace/outputs.hpp"
#include "workspace/parallel.hpp"

namespace scrutineer::workspace {

struct Watch::Memory {
  struct Result {
    TargetReport report;
    std::vector<std::shared_ptr<const void>> rule_owners;  ///< What the report's findings point into.
  };

  host::FolderWatcher watcher;
  std::map<Target::Identity, Result> results;
};

Watch::Watch(CheckRequest request) : request_(std::move(request)), memory_(std::make_unique<Memory>()) {}

Watch::~Watch() = default;

std::optional<Report> Watch::report(const std::vector<std::string>& changed) {
  auto& results = memory_->results;
  // Taken out first, so that a run that cannot be made leaves nothing out of date behind.
  auto earlier = std::exchange(results, {});
  Plan plan(request_.scope);
  plan.require_targets();
  refuse_overwriting(plan, request_);
  for (const std::string& path : plan.paths) memory_->watcher.add(path);
  for (const Target& target : plan.targets) {
    memory_->watcher.add(target.place.disk_path);
    for (const std::string& base : target.bases) memory_->watcher.add(base);
    for (const std::string& input : plan.settings.inputs_of(target.folder)) memory_->watcher.add(input);
  }
  const auto is_due = [&](const Target& target) {
    return !earlier.contains(target.identity()) || plan.is_affected(target, changed);
  };
  if (earlier.size() == plan.targets.size() &&
      std::none_of(plan.targets.begin(), plan.targets.end(), is_due)) {
    results = std::move(earlier);
    return std::nullopt;
  }

  std::vector<const Target*> due;
  for (const Target& target : plan.targets) {
    // A lap is judged against its car, which may be what changed.
    const bool again = target.gap || target.place.kind->reads_neighbours || is_due(target);
    if (again) due.push_back(&target);
    results[target.identity()] =
        again ? Memory::Result{.rule_owners = target.rule_owners()} : std::move(earlier[target.identity()]);
  }
  for_each_index(due.size(), request_.scope.workers, [&](size_t index) {
    results.at(due[index]->identity()).report = check_target(plan, *due[index], request_);
  });

  std::vector<TargetReport> reports;
  reports.reserve(plan.targets.size());
  for (const Target& target : plan.targets) reports.push_back(results.at(target.identity()).report);
  Report whole = report_of(plan, std::move(reports));
  apply_baselines(plan, whole);
  return whole;
}

std::vector<std::string> Watch::wait_for_changes() {
  constexpr std::chrono::milliseconds pause(250);
  std::set<std::string> changed;
  for (bool quiet = false; changed.empty() || !quiet;) {
    std::this_thread::sleep_for(pause);
    std::vector<std::string> latest = memory_->watcher.changes();
    for (const std::string& output : request_.report_files)
      std::erase(latest, request_.scope.files.absolute(output));
    changed.insert(latest.begin(), latest.end());
    quiet = latest.empty();
  }
  return {changed.begin(), changed.end()};
}

}  // namespace scrutineer::workspace
