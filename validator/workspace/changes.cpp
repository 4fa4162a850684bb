#include "workspace/changes.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "host/file_attributes.hpp"
#include "host/platform.hpp"
#include "io/memory_tree.hpp"
#include "io/overlay_tree.hpp"
#include "workspace/repositories.hpp"

namespace scrutineer::workspace {
namespace {

using host::Repository;
using Paths = std::vector<std::string>;

void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

void keep_affected(Plan& plan, const Paths& changed, std::string_view when) {
  const size_t dropped =
      std::erase_if(plan.targets, [&](const Target& target) { return !plan.is_affected(target, changed); });
  if (dropped > 0)
    plan.remarks.push_back(
        formatted("Left out {} of {}, with no change {}.", dropped, dropped + plan.targets.size(), when));
  if (!plan.targets.empty()) return;

  const auto is_changed = [&](const Target& excluded) {
    return std::ranges::any_of(changed,
                               [&](const std::string& path) { return excluded.is_touched_by(path); });
  };
  const auto is_source = [&](const std::string& path) { return plan.settings.is_source(path); };
  if (const auto source = std::ranges::find_if(changed, is_source); source != changed.end()) {
    plan.remarks.push_back(formatted(
        "Nothing was checked: {} is one of the `sources`, but no car is there. Build the cars first.",
        relative_path(*source, plan.root)));
  } else if (const auto car = std::ranges::find_if(plan.excluded, is_changed); car != plan.excluded.end()) {
    plan.remarks.push_back(
        formatted("Nothing was checked: the change is in {}, which `exclude` covers. If cars are built from "
                  "it, name it in the `sources` setting.",
                  relative_path(car->place.disk_path, plan.root)));
  }
}

/// Plans on the files that a commit has or will have, beside those that Git ignores.
/// Files that the request itself names are read wherever they are.
Plan plan_without(Scope scope, const Paths& left_out, Paths named) {
  const Overrides& overrides = scope.overrides;
  append(named, overrides.packs);
  append(named, scope.paths);
  for (const auto& file : {overrides.config, overrides.baseline}) {
    if (file) named.push_back(*file);
  }
  std::set<std::string> hidden(left_out.begin(), left_out.end());
  for (const std::string& path : named) hidden.erase(scope.files.absolute(path));
  const std::shared_ptr<const io::Tree> with_untracked = scope.files.tree;
  scope.files.tree = std::make_shared<io::OverlayTree>(
      std::make_shared<io::MemoryTree>(io::MemoryTree::Files()), with_untracked, hidden);

  Plan plan(scope, hidden);
  plan.with_untracked = with_untracked;
  for (Target& target : plan.targets) {
    Paths folders = target.bases;
    folders.push_back(target.place.disk_path);
    for (const std::string& folder : folders) {
      for (auto path = hidden.lower_bound(folder); path != hidden.end() && path->starts_with(folder);
           ++path) {
        if (is_within(*path, folder) && target.is_touched_by(*path)) target.untracked.push_back(*path);
      }
    }
  }
  return plan;
}

/// Plans on the files of a version, beside those that Git ignores.
Plan plan_at(Scope scope, const GitVersion& version, const Paths& named) {
  scope.files.tree = std::make_shared<io::OverlayTree>(version.tracked, scope.files.tree);
  return plan_without(scope, version.left_out, named);
}

bool has_partial_targets(const Plan& plan) {
  return std::ranges::any_of(plan.targets,
                             [](const Target& target) { return target.settings->partial == true; });
}

Plan plan_staged(const CheckRequest& request) {
  const Repositories repositories(request.scope, "--staged");
  const Paths staged = repositories.gather(&Repository::staged);
  Plan plan = plan_at(request.scope, repositories.at(std::nullopt), {request.write_baseline.value_or(".")});
  keep_affected(plan, staged, "staged");
  if (has_partial_targets(plan)) plan.tracked_before = repositories.at("HEAD").tracked;
  const Paths unstaged = plan.targets.empty() ? Paths() : repositories.gather(&Repository::unstaged);
  for (const Target& target : plan.targets) {
    const auto edited =
        std::ranges::find_if(unstaged, [&](const std::string& path) { return target.is_touched_by(path); });
    if (edited == unstaged.end()) continue;
    plan.remarks.push_back(formatted("{} has changes that are not staged. What is staged was checked.",
                                     relative_path(*edited, plan.root)));
  }
  return plan;
}

/// For a commit, pre-commit has put unstaged changes aside, and for `--all-files` they are meant to count.
Plan plan_hook(const Scope& scope, const Paths& names) {
  const Repositories repositories(scope, "--pre-commit");
  const std::optional<std::string> from = host::environment("PRE_COMMIT_FROM_REF");
  const std::optional<std::string> to = from ? host::environment("PRE_COMMIT_TO_REF") : std::nullopt;
  Paths changed = from && to ? repositories.gather(&Repository::changed_between, *from, *to)
                             : repositories.gather(&Repository::staged);
  const Paths left_out = repositories.gather(&Repository::left_out_of, to);
  // pre-commit passes only regular files that are there: no deletion, link or submodule.
  const std::set<std::string> deleted(left_out.begin(), left_out.end());
  std::erase_if(changed, [&](const std::string& path) {
    const io::Entry entry = scope.files.tree->follow(path);
    return entry.name == path && entry.kind == io::Entry::Kind::file && !deleted.contains(path);
  });
  for (const std::string& name : names) changed.push_back(scope.files.absolute(name));
  Plan plan = to ? plan_at(scope, repositories.at(to), {}) : plan_without(scope, left_out, names);
  keep_affected(plan, changed, "among the files that pre-commit named");
  if (has_partial_targets(plan))
    plan.tracked_before =
        (from && to ? repositories.at_merge_base(*from, *to) : repositories.at("HEAD")).tracked;
  return plan;
}

}  // namespace

Plan plan_for(const CheckRequest& request) {
  if (request.hook_files) return plan_hook(request.scope, *request.hook_files);
  if (request.staged) return plan_staged(request);
  if (!request.since) {
    Plan plan(request.scope);
    plan.require_targets();
    return plan;
  }
  const Repositories repositories(request.scope, request.only_new ? "--new-since" : "--since");
  const Paths changed = repositories.gather(&Repository::changed_since, *request.since);
  Scope scope = request.scope;
  scope.files = repositories.with_sparse_folders(scope.files, changed);
  Plan plan(scope);
  keep_affected(plan, changed, "since " + *request.since);
  if (has_partial_targets(plan)) plan.tracked_before = repositories.at_merge_base(*request.since).tracked;
  return plan;
}

std::optional<io::NewFile> skip_earlier_batches(Plan& plan, const Paths& names, const std::string& hook) {
  constexpr size_t shortest_full_batch = 4000;  // In bytes.
  constexpr std::time_t longest_pause = 60;
  const std::string file =
      Repository(plan.files.working_folder, "--pre-commit").git_path("scrutineer-batches");
  const auto line_of = [](std::string_view text) { return formatted("{:016x}", stable_hash(text)); };
  // The first line tells the run. The others are the first name of each batch, and each target.
  std::string note = formatted("{} {}\n", host::parent_process_id(), line_of(hook));
  const std::string batch = line_of(names.empty() ? "" : names.front());
  bool continues = false;
  if (const auto saved = host::attributes_of(file);
      saved && std::time(nullptr) - saved->modified < longest_pause) {
    std::string text = plan.files.read(file);
    continues = text.starts_with(note) && text.find(batch) == std::string::npos;
    if (continues) note = std::move(text);
  }
  const size_t skipped = std::erase_if(plan.targets, [&](const Target& target) {
    const std::string line = line_of(target.place.disk_path + "\n" + target.place.path);
    if (note.find(line) != std::string::npos) return true;
    note += line + "\n";
    return false;
  });
  if (skipped > 0)
    plan.remarks.push_back(formatted("Left out {} that this run of pre-commit has reported above.", skipped));
  if (!continues && join(names, " ").size() < shortest_full_batch) return std::nullopt;
  return io::NewFile{file, note + batch + "\n"};
}

}  // namespace scrutineer::workspace
