#include "workspace/plan.hpp"

#include <algorithm>
#include <set>

#include "car/kind.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "workspace/bases.hpp"
#include "workspace/discovery.hpp"

namespace scrutineer::workspace {
namespace {

std::string root_of(const Scope& scope) {
  const io::FileSystem& files = scope.files;
  if (!scope.root) return files.git_root(files.working_folder).value_or(files.working_folder);
  if (files.kind_at(*scope.root) != io::Entry::Kind::folder) {
    throw UsageError(formatted("--root must be a folder, and {} is none.", *scope.root));
  }
  return files.absolute(*scope.root);
}

}  // namespace

bool Target::is_car() const { return place.kind == &asset::car_kind().target; }

std::vector<std::shared_ptr<const void>> Target::rule_owners() const {
  return {settings->policy.rules(), (league ? league->steward : *settings).policy.rules()};
}

bool Target::is_touched_by(const std::string& path) const {
  const auto meets = [&](const std::string& base) { return is_within(path, base) || is_within(base, path); };
  if (std::ranges::any_of(bases, meets)) return true;
  if (is_within(place.disk_path, path)) return true;  // The file itself, or a submodule around the car.
  return is_within(path, place.disk_path) &&
         std::none_of(place.nested.begin(), place.nested.end(),
                      [&](const std::string& nested) { return is_within(path, nested); });
}

Plan::Plan(const Scope& scope, std::set<std::string> untracked)
    : files(scope.files),
      root(root_of(scope)),
      settings(files, scope.overrides, root, std::move(untracked)),
      leagues_(files, scope.overrides),
      is_partial_asked_(scope.overrides.partial.value_or(false)) {
  std::set<Target::Identity> seen;
  std::vector<std::string> barren;
  for (const std::string& path : scope.paths.empty() ? std::vector<std::string>{"."} : scope.paths) {
    std::vector<engine::Place> places = places_at(files, path, gaps_);
    paths.push_back(files.absolute(path));
    for (Gap& gap : empty_submodules(files, paths.back())) gaps_.push_back(std::move(gap));
    if (places.empty()) barren.push_back(path);
    const bool asked_for_by_name = settings.excludes(files.folder_at(paths.back()), paths.back());
    for (engine::Place& place : places) {
      const std::string folder = files.folder_at(place.disk_path);
      if (!asked_for_by_name && settings.excludes(folder, place.disk_path) &&
          leagues_.may_exclude(settings, place.disk_path)) {
        excluded.push_back({.place = std::move(place)});
      } else if (seen.emplace(place.disk_path, place.path, place.kind).second) {
        enter(targets.emplace_back(
            Target{.place = std::move(place), .settings = settings.of(folder), .folder = folder}));
      }
    }
  }
  assemble(targets);
  for (const Target& target : targets) neighbours_.push_back(target.place);
  add_gaps();
  std::erase_if(barren, [&](const std::string& path) {
    return std::ranges::any_of(targets, [&](const Target& target) {
      return is_within(target.place.disk_path, files.absolute(path));
    });
  });
  if (!targets.empty() && !barren.empty()) {
    remarks.push_back(formatted("There is nothing to check in {}.", join(barren, ", ")));
  }
  const auto cars = std::ranges::count_if(targets, &Target::is_car);
  if (cars > 1 && scope.overrides.car_id) {
    throw UsageError(
        formatted("--car-id names one car, but there are {}. Check one car, or set car_id in a {} in each.",
                  cars, settings_file_name));
  }
}

void Plan::enter(Target& target) {
  target.league = leagues_.binding(settings, target.settings, target.place.disk_path);
  target.home_league = leagues_.waivable(settings, target.settings, target.place.disk_path);
}

bool Plan::is_layer(const io::FileSystem& version, const std::string& folder, bool has_data) {
  if (settings.excludes(folder, folder)) return false;
  const std::shared_ptr<const Settings> own = settings.of(folder);
  const auto meets = [&](const std::string& base) {
    return is_within(base, folder) || is_within(folder, base);
  };
  const auto is_beside = [&](const std::string& base) { return parent_path(base) == parent_path(folder); };
  if (own->bases.empty() || std::ranges::any_of(own->bases, meets)) return false;
  if (!has_data && own->bases_named_in != folder && std::ranges::none_of(own->bases, is_beside)) return false;
  const std::shared_ptr<const io::Tree> tree = assembled(version.tree, folder, own->bases);
  return own->policy.rules()
             ->conventions(asset::car_kind().target)
             ->recognise(*tree, folder, io::list_or_none(*tree, folder)) ==
         engine::Conventions::Folder::whole;
}

std::vector<engine::Place> Plan::places_at(const io::FileSystem& version, const std::string& path,
                                           std::vector<Gap>& gaps) {
  const auto search = [&](const std::string& from, std::vector<Gap>& met) {
    return discover(
        version, from, *settings.common_rules(), met,
        [&](const std::string& folder, bool has_data) { return is_layer(version, folder, has_data); });
  };
  std::vector<engine::Place> places = search(path, gaps);
  const std::string absolute = version.absolute(path);
  const std::shared_ptr<const Settings> own = settings.of(version.folder_at(absolute));
  const auto base =
      std::ranges::find_if(own->bases, [&](const std::string& at) { return is_within(absolute, at); });
  const auto is_car = [](const engine::Place& place) { return place.kind == &asset::car_kind().target; };
  const auto is_other = [&](const engine::Place& place) { return !is_car(place); };
  if (base == own->bases.end() || std::ranges::any_of(places, is_other)) return places;
  std::vector<Gap> elsewhere;
  places =
      search(is_within(*base, own->bases_named_in) ? own->bases_named_in : std::string(parent_path(*base)),
             elsewhere);
  std::erase_if(places, [&](const engine::Place& place) {
    return !is_car(place) || is_within(place.path, *base) || settings.excludes(place.path, place.path) ||
           std::ranges::count(settings.of(place.path)->bases, *base) == 0;
  });
  return places;
}

void Plan::assemble(std::vector<Target>& found) const {
  std::set<std::shared_ptr<const Settings>> layered;
  for (const Target& target : found) {
    if (!target.settings->bases.empty()) layered.insert(target.settings);
  }
  // A whole car that only others call their base is still a car when it is named.
  std::erase_if(found, [&](const Target& target) {
    if (target.league && !is_in_a_base(target, target.league->steward)) return false;
    const auto has_it_as_base = [&](const auto& other) { return is_in_a_base(target, *other); };
    return has_it_as_base(target.settings) || (std::ranges::count(paths, target.place.path) == 0 &&
                                               std::ranges::any_of(layered, has_it_as_base));
  });
  for (Target& target : found) {
    if (!is_packed(target)) lay_over_bases(target);
  }
}

void Plan::add_gaps() {
  std::set<std::string> seen;
  for (const Gap& gap : gaps_) {
    const std::string folder(parent_path(gap.path));
    const bool is_named = std::ranges::count(paths, gap.path) > 0;
    // `exclude = old/*` is meant to cover a folder old that cannot be read.
    if (!seen.insert(gap.path).second || (!is_named && settings.excludes(folder, gap.path + "/"))) continue;
    const std::string end = files.absolute(gap.path);
    const auto holds_end = [&](const std::string& path) {
      return is_within(end, path) &&
             end.find("/.", path.size()) == std::string::npos;  // A search skips what is hidden.
    };
    if (end != gap.path && std::ranges::any_of(paths, holds_end)) {
      if (std::ranges::count(paths, end) == 0)
        remarks.push_back(formatted("{} is a link to {}, and counts only under that name.",
                                    relative_path(gap.path, root), relative_path(end, root)));
      continue;
    }
    targets.push_back({.place = {.tree = files.tree,
                                 .path = gap.path,
                                 .disk_path = gap.path,
                                 .name = std::string(file_name(gap.path))},
                       .settings = settings.of(folder),
                       .folder = folder,
                       .gap = gap});
  }
}

void Plan::require_targets() const {
  std::vector<std::string> reasons;
  for (const Target& target : targets) {
    if (!target.gap) return;
    reasons.push_back(target.gap->sentence(files.shown(target.gap->path)));
  }
  if (!reasons.empty()) throw UsageError("nothing can be checked: " + join(reasons, "\n"));
  std::vector<std::string> shown(paths.size());
  std::transform(paths.begin(), paths.end(), shown.begin(), [&](const std::string& path) {
    return files.shown(path) == "." ? path : files.shown(path);
  });
  throw UsageError(
      formatted("there is nothing to check in {}: {}", join(shown, ", "),
                !excluded.empty()
                    ? "the `exclude` setting covers all that is there. Name a car itself to check it anyway."
                    : "no car (a folder with data/ or data.acd, and not a `base`), lap or Evo package. An "
                      "archive must be "
                      "named itself."));
}

engine::CheckOptions Plan::options_for(const Target& target) const {
  const Settings& own = *target.settings;
  // An archive is a finished thing, whatever the repository around it leaves out.
  const std::optional<bool> partial = is_packed(target) ? is_partial_asked_ : own.partial;
  return {.open = {.partial = partial, .id = own.car_id, .neighbours = neighbours_, .game = own.game},
          .root = root};
}

bool Plan::is_affected(const Target& target, const std::vector<std::string>& changed) {
  const std::vector<std::string> inputs = settings.inputs_of(target.folder);
  return std::any_of(changed.begin(), changed.end(), [&](const std::string& path) {
    return target.is_touched_by(path) || target.settings->has_source(path) ||
           std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
             return is_within(input, path) || equals_ignoring_case(input, path);
           });
  });
}

bool Plan::is_gone(const std::string& path) const {
  const auto hides_it = [&](const Gap& gap) { return is_within(path, gap.path); };
  return !files.kind_at(path) && std::ranges::none_of(gaps_, hides_it);
}

}  // namespace scrutineer::workspace
