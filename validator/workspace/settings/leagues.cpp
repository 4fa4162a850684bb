#include "workspace/settings/leagues.hpp"

#include <algorithm>

#include "core/path.hpp"
#include "workspace/git/repository.hpp"
#include "workspace/settings/paths.hpp"

namespace scrutineer::workspace {
namespace {

/// The path itself, a file in it, or a submodule around it.
bool is_tracked(const std::set<std::string>& tracked, std::string_view path) {
  const auto inside = tracked.lower_bound(std::string(path) + "/");
  if (inside != tracked.end() && is_within(*inside, path)) return true;
  for (; parent_path(path) != path; path = parent_path(path)) {
    if (tracked.contains(std::string(path))) return true;
  }
  return false;
}

void leave_out_rules(engine::Policy& policy, const std::vector<std::string>& packs, bool of_these_packs) {
  const std::vector<engine::RuleEntry>& entries = policy.rules()->entries();
  for (size_t index = 0; index < entries.size(); ++index) {
    const bool is_of_them = !entries[index].built_in && std::ranges::count(packs, entries[index].pack) > 0;
    if (is_of_them == of_these_packs) policy.leave_out(index);
  }
}

}  // namespace

Leagues::Leagues(io::FileSystem files, const Overrides& overrides, const SettingsFinder& finder)
    : files_(std::move(files)), finder_(finder), has_config_(overrides.config.has_value()) {
  for (const std::string& pack : overrides.packs) packs_.push_back(files_.absolute(pack));
}

Leagues::Packs Leagues::packs_that(bool track_it, const std::string& entry) {
  Packs packs;
  for (const std::string& pack : packs_) {
    const std::string folder(parent_path(pack));
    const auto [tracked, is_new] = tracked_.try_emplace(folder);
    if (const auto repository = is_new ? Repository::around(files_, folder) : std::nullopt) {
      for (std::string& path : repository->tracked()) tracked->second.insert(std::move(path));
    }
    if (is_tracked(tracked->second, entry) == track_it) packs.push_back(pack);
  }
  return packs;
}

std::shared_ptr<const League> Leagues::binding(const std::shared_ptr<const Settings>& own,
                                               const std::string& entry) {
  return league_of(has_config_ ? own->packs : packs_that(false, entry), own, entry);
}

std::shared_ptr<const League> Leagues::waivable(const std::shared_ptr<const Settings>& own,
                                                const std::string& entry) {
  return has_config_ ? nullptr : league_of(packs_that(true, entry), own, entry);
}

bool Leagues::may_exclude(const std::string& entry) {
  const Packs packs = has_config_ ? Packs() : packs_that(false, entry);
  return packs.empty() || matches_any(entry, finder_.of_steward(packs, entry)->excluded);
}

std::shared_ptr<const League> Leagues::league_of(const Packs& packs,
                                                 const std::shared_ptr<const Settings>& own,
                                                 const std::string& entry) {
  if (packs.empty()) return nullptr;
  const std::shared_ptr<const Settings> steward = finder_.of_steward(packs, entry);
  std::shared_ptr<const League>& known = leagues_[{packs, own.get(), steward.get()}];
  if (known) return known;
  League league{*steward, own->policy};
  for (const std::string& pack : packs) league.packs.push_back(files_.shown(pack));
  leave_out_rules(league.steward.policy, league.packs, false);
  leave_out_rules(league.others, league.packs, true);
  league.steward.policy.folds_consequences = false;
  return known = std::make_shared<const League>(std::move(league));
}

}  // namespace scrutineer::workspace
