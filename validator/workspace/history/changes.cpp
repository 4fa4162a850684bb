#include "workspace/history/changes.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/memory_tree.hpp"
#include "io/overlay_tree.hpp"
#include "workspace/history/repositories.hpp"

namespace scrutineer::workspace {
namespace {

using Paths = std::vector<std::string>;

void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

/// Why a change leaves nothing to check, where that may come as a surprise.
Paths reasons_for_nothing(const Plan& plan, const Paths& changed) {
  const auto is_changed = [&](const Target& excluded) {
    return std::ranges::any_of(changed,
                               [&](const std::string& path) { return excluded.is_touched_by(path); });
  };
  const auto is_source = [&](const std::string& path) { return plan.settings().is_source(path); };
  if (const auto source = std::ranges::find_if(changed, is_source); source != changed.end()) {
    return {formatted(
        "Nothing was checked: {} is one of the `sources`, but no car is there. Build the cars first.",
        relative_path(*source, plan.root()))};
  }
  if (const auto car = std::ranges::find_if(plan.excluded(), is_changed); car != plan.excluded().end()) {
    return {
        formatted("Nothing was checked: the change is in {}, which `exclude` covers. If cars are built from "
                  "it, name it in the `sources` setting.",
                  relative_path(car->place.disk_path, plan.root()))};
  }
  return {};
}

Plan affected_by(const Plan& all, const Paths& changed, std::string_view when) {
  const Plan plan = all.keeping([&](const Target& target) { return all.is_affected(target, changed); });
  Paths remarks;
  if (const size_t dropped = all.targets().size() - plan.targets().size(); dropped > 0)
    remarks.push_back(
        formatted("Left out {} of {}, with no change {}.", dropped, all.targets().size(), when));
  if (plan.targets().empty()) append(remarks, reasons_for_nothing(plan, changed));
  return plan.with_remarks(remarks);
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

  return Plan(scope, {hidden, with_untracked});
}

/// Plans on the files of a version, beside those that Git ignores.
Plan plan_at(Scope scope, const GitVersion& version, const Paths& named) {
  scope.files.tree = std::make_shared<io::OverlayTree>(version.tracked, scope.files.tree);
  return plan_without(scope, version.left_out, named);
}

bool has_partial_targets(const Plan& plan) {
  return std::ranges::any_of(plan.targets(),
                             [](const Target& target) { return target.settings->partial == true; });
}

Plan plan_staged(const Scope& scope, const std::optional<std::string>& new_baseline) {
  const Repositories repositories(scope, "--staged");
  const Plan plan = affected_by(plan_at(scope, repositories.at(std::nullopt), {new_baseline.value_or(".")}),
                                repositories.gather(&Repository::staged), "staged");
  const Paths unstaged = plan.targets().empty() ? Paths() : repositories.gather(&Repository::unstaged);
  Paths remarks;
  for (const Target& target : plan.targets()) {
    const auto edited =
        std::ranges::find_if(unstaged, [&](const std::string& path) { return target.is_touched_by(path); });
    if (edited == unstaged.end()) continue;
    remarks.push_back(formatted("{} has changes that are not staged. What is staged was checked.",
                                relative_path(*edited, plan.root())));
  }
  return plan.with_remarks(remarks).since(has_partial_targets(plan) ? repositories.at("HEAD").tracked
                                                                    : nullptr);
}

/// For a commit, pre-commit has put unstaged changes aside, and for `--all-files` they are meant to count.
Plan plan_hook(const Scope& scope, const Paths& names) {
  const Repositories repositories(scope, "--pre-commit");
  const std::optional<std::string> from = scope.files.machine->environment("PRE_COMMIT_FROM_REF");
  const std::optional<std::string> to =
      from ? scope.files.machine->environment("PRE_COMMIT_TO_REF") : std::nullopt;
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
  Plan plan = affected_by(to ? plan_at(scope, repositories.at(to), {}) : plan_without(scope, left_out, names),
                          changed, "among the files that pre-commit named");
  if (!has_partial_targets(plan)) return plan;
  return plan.since((from && to ? repositories.at_merge_base(*from, *to) : repositories.at("HEAD")).tracked);
}

}  // namespace

Plan plan_for(Scope scope, const Changed& wanted, const std::optional<std::string>& new_baseline) {
  if (wanted.hook_files) return plan_hook(scope, *wanted.hook_files);
  if (wanted.staged) return plan_staged(scope, new_baseline);
  if (!wanted.since) {
    Plan plan(scope);
    plan.require_targets();
    return plan;
  }
  const Repositories repositories(scope, wanted.only_new ? "--new-since" : "--since");
  const Paths changed = repositories.gather(&Repository::changed_since, *wanted.since);
  scope.files = repositories.with_sparse_folders(scope.files, changed);
  const Plan plan = affected_by(Plan(scope), changed, "since " + *wanted.since);
  return plan.since(has_partial_targets(plan) ? repositories.at_merge_base(*wanted.since).tracked : nullptr);
}

Plan without_earlier_batches(const Plan& plan, const Paths& names, const std::string& hook,
                             std::optional<io::NewFile>& next_note) {
  constexpr size_t shortest_full_batch = 4000;  // In bytes.
  constexpr int64_t longest_pause = 60;
  const std::string file =
      Repository(plan.files(), plan.files().working_folder, "--pre-commit").git_path("scrutineer-batches");
  const io::Machine& machine = *plan.files().machine;
  const auto line_of = [](std::string_view text) { return formatted("{:016x}", stable_hash(text)); };
  // The first line tells the run. The others are the first name of each batch, and each target.
  std::string note = formatted("{} {}\n", machine.parent_process_id(), line_of(hook));
  const std::string batch = line_of(names.empty() ? "" : names.front());
  bool continues = false;
  if (const auto saved = machine.modified_at(file); saved && machine.now() - *saved < longest_pause) {
    std::string text = plan.files().read(file);
    continues = text.starts_with(note) && text.find(batch) == std::string::npos;
    if (continues) note = std::move(text);
  }
  const Plan rest = plan.keeping([&](const Target& target) {
    const std::string line = line_of(target.place.disk_path + "\n" + target.place.path);
    if (note.find(line) != std::string::npos) return false;
    note += line + "\n";
    return true;
  });
  if (continues || join(names, " ").size() >= shortest_full_batch) next_note = {file, note + batch + "\n"};
  const size_t skipped = plan.targets().size() - rest.targets().size();
  return rest.with_remarks(
      skipped == 0
          ? Paths()
          : Paths{formatted("Left out {} that this run of pre-commit has reported above.", skipped)});
}

}  // namespace scrutineer::workspace
