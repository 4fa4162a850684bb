#include "cli/watch.hpp"

#include <chrono>
#include <set>
#include <thread>
#include <utility>

#include "cli/baseline_files.hpp"
#include "cli/checking.hpp"
#include "cli/console.hpp"
#include "cli/folder_watcher.hpp"
#include "cli/parallel.hpp"
#include "cli/paths.hpp"
#include "core/format.hpp"
#include "core/utf8.hpp"
#include "io/disk.hpp"

namespace scrutineer::cli {
namespace {

class Session {
 public:
  Session(const Arguments& arguments, const Outputs& outputs, size_t jobs)
      : arguments_(arguments), outputs_(outputs), jobs_(jobs) {}

  /// Reports on everything, checking only what is new or has changed.
  void report(const std::vector<std::string>& changed) {
    // Taken out first, so that a run that cannot be made leaves nothing out of date behind.
    std::map<Target::Identity, Result> earlier = std::exchange(results_, {});
    Plan plan(arguments_, arguments_.operands);
    plan.require_targets();
    for (const std::string& path : plan.paths) watcher_.add(path);
    std::vector<Result> results(plan.targets.size());
    for (size_t index = 0; index < results.size(); ++index) {
      const Target& target = plan.targets[index];
      watcher_.add(target.place.disk_path);
      for (const std::string& input : plan.settings.inputs_of(target.folder)) watcher_.add(input);
      // A lap is judged against its car, which may be what changed.
      if (target.place.kind != model::Place::Kind::lap && !plan.is_affected(target, changed)) {
        results[index] = std::move(earlier[target.identity()]);
      }
    }
    for_each_index(results.size(), jobs_, [&](size_t index) {
      const Target& target = plan.targets[index];
      if (!results[index].rules)
        results[index] = {check_target(plan, target, outputs_), target.settings->policy.rules()};
    });

    Report whole = report_of(plan, {});
    for (size_t index = 0; index < results.size(); ++index) {
      whole.targets.push_back(results[index].report);
      results_[plan.targets[index].identity()] = std::move(results[index]);
    }
    apply_baselines(plan, whole);
    outputs_.write(whole);
  }

  /// Returns once files have changed and then been left alone, since an export takes a while.
  std::vector<std::string> wait_for_changes() {
    constexpr std::chrono::milliseconds pause(250);
    std::set<std::string> changed;
    for (bool quiet = false; changed.empty() || !quiet;) {
      std::this_thread::sleep_for(pause);
      std::vector<std::string> latest = watcher_.changes();
      for (const Outputs::File& file : outputs_.files) std::erase(latest, io::absolute_path(file.path));
      changed.insert(latest.begin(), latest.end());
      quiet = latest.empty();
    }
    return {changed.begin(), changed.end()};
  }

 private:
  struct Result {
    TargetReport report;
    std::shared_ptr<const engine::RuleSet> rules;  ///< What the report's findings point into.
  };

  const Arguments& arguments_;
  const Outputs& outputs_;
  const size_t jobs_;
  FolderWatcher watcher_;
  std::map<Target::Identity, Result> results_;
};

}  // namespace

void watch(const Arguments& arguments, const Outputs& outputs, size_t jobs) {
  Session session(arguments, outputs, jobs);
  session.report({});
  for (;;) {
    print_aside("Watching for changes. Ctrl+C stops.");
    const std::vector<std::string> changed = session.wait_for_changes();
    print_aside(formatted("\nChanged: {}{}", printable(shown_path(changed.front())),
                          changed.size() > 1 ? formatted(" and {} more", changed.size() - 1) : ""));
    try {
      session.report(changed);
    } catch (const UsageError& error) {
      print_error(error.what());
    }
  }
}

}  // namespace scrutineer::cli
