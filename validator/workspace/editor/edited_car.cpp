#include "workspace/editor/edited_car.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "io/overlay_tree.hpp"
#include "report/wording.hpp"
#include "workspace/checking/checking.hpp"
#include "workspace/discovery/bases.hpp"
#include "workspace/history/baseline.hpp"
#include "workspace/results/finishing.hpp"

namespace scrutineer::workspace {

EditedCar::EditedCar(Scope scope, std::shared_ptr<const io::Tree> unsaved, engine::Place place,
                     std::shared_ptr<const engine::RuleSet> rules)
    : disk_(std::make_shared<RememberingTree>(scope.files)),
      scope_(std::move(scope)),
      place_(std::move(place)),
      plain_policy_(std::move(rules)) {
  place_.tree = scope_.files.tree = std::make_shared<io::OverlayTree>(std::move(unsaved), disk_);
  scope_.paths = {place_.disk_path};
}

void EditedCar::note_change(const std::string& path, bool came_or_went) {
  const Target* target = plan_ ? &plan_->targets().front() : nullptr;
  if (target != nullptr && !plan_->is_affected(*target, {path})) return;
  is_due_ = true;
  if (target == nullptr) return;
  if (came_or_went || std::ranges::count(plan_->settings().inputs_of(target->folder), path) > 0)
    plan_.reset();
}

bool EditedCar::look_at_disk(const RememberingTree& now) {
  if (!disk_->forget_changed(now)) return false;
  opened_.reset();
  plan_.reset();
  return is_due_ = true;
}

/// A baseline's fingerprints hold paths from the folder in which it was written. An editor is started
/// anywhere, so that folder is told from the names that the baseline has for its cars.
std::string EditedCar::root_for(const std::string& baseline) const {
  const io::FileSystem& files = scope_.files;
  const std::string& car = place_.disk_path;
  std::string root = files.git_root(car).value_or(car);
  if (files.kind_at(baseline) != io::Entry::Kind::file) return root;
  const std::vector<std::string> known =
      Baseline(files.shown(baseline), to_utf8(files.read(baseline))).targets();
  const auto fits = [&](std::string_view folder) {
    return std::ranges::count(known, printable(relative_path(car, folder))) > 0;
  };
  if (files.git_root(car) && fits(root)) return root;
  for (std::string_view folder = car, below; folder != below && !folder.empty();
       below = std::exchange(folder, parent_path(folder))) {
    if (fits(folder)) root = folder;
  }
  return root;
}

void EditedCar::make_plan() {
  Scope scope = scope_;
  scope.root = scope_.root.value_or(place_.disk_path);
  const auto plan_for_car = [&] {
    Plan own = Plan(scope).keeping([this](const Target& target) {
      return target.place.disk_path == place_.disk_path && target.place.kind == place_.kind;
    });
    own.require_targets();
    return own;
  };
  Plan plan = plan_for_car();
  if (const std::optional<std::string> baseline = plan.targets().front().settings->baseline;
      baseline && !scope_.root) {
    scope.root = root_for(*baseline);
    plan = plan_for_car();
  }
  const Target& target = plan.targets().front();
  is_excluded = plan.settings().excludes(target.folder, place_.disk_path);

  waivers_ = {.by_comment = target.settings->policy.ignore_comments};
  if (!scope.overrides.config) {
    const std::vector<std::string> inputs = plan.settings().inputs_of(target.folder);
    const auto nearest = std::ranges::find_if(inputs, [&](const std::string& input) {
      return equals_ignoring_case(file_name(input), settings_file_name) && scope.files.kind_at(input);
    });
    waivers_.settings_file =
        nearest != inputs.end() ? *nearest : join_path(target.folder, settings_file_name);
  }
  plan_.emplace(std::move(plan));
}

void EditedCar::run_rules(Documents& documents) {
  if (!plan_) make_plan();
  if (is_excluded) return;
  std::vector<TargetReport> results;
  results.push_back(check_target(*plan_, plan_->targets().front(), {}));
  const Report report = finish_report(*plan_, std::move(results), {.keeps_every_finding = true});
  diagnostics = diagnose(report.targets.front(), plan_->root(), waivers_, documents);
  std::vector<std::string> sentences(plan_->settings().remarks().begin(), plan_->settings().remarks().end());
  if (std::string said = report::caveats(report.targets); !said.empty()) sentences.push_back(std::move(said));
  if (!sentences.empty()) caveats = printable(formatted("{}: {}", place_.name, join(sentences, " ")));
}

void EditedCar::check(const std::set<std::string>& showing_bom) {
  is_due_ = false;
  opened_.reset();
  diagnostics.clear();
  failure.reset();
  caveats.clear();
  Documents documents(scope_.files, showing_bom);
  const auto fail = [this](std::string_view cause) {
    failure = {.rule = "not-checked",
               .message = printable(formatted("{} is not checked: {}", place_.name, cause))};
  };
  try {
    run_rules(documents);
  } catch (const UsageError& error) {
    fail(error.what());
    if (const std::optional<Spot> spot = spot_of_error(error.what(), documents)) {
      diagnostics[spot->path].push_back(
          {.span = spot->span, .rule = failure->rule, .message = printable(error.what())});
      failure->related.push_back({*spot, printable(error.what())});
    }
  } catch (const std::exception& error) {
    fail(formatted("a fault in Scrutineer itself stopped the check: {}", error.what()));
  }
}

bool EditedCar::gets_from_base(const std::string& path) const {
  return plan_ && workspace::gets_from_base(plan_->targets().front(), path);
}

editing::OpenCar& EditedCar::open() {
  if (opened_) return *opened_;
  if (plan_) {
    const Target& target = plan_->targets().front();
    opened_ = std::make_unique<editing::OpenCar>(target.place, target.settings->policy,
                                                 plan_->options_for(target).open);
  } else {
    opened_ = std::make_unique<editing::OpenCar>(place_, plain_policy_, engine::OpenOptions());
  }
  return *opened_;
}

}  // namespace scrutineer::workspace
