#pragma once

#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "engine/check.hpp"
#include "workspace/gaps.hpp"
#include "workspace/leagues.hpp"
#include "workspace/settings.hpp"

namespace scrutineer::workspace {

struct Target {
  engine::Place place;
  std::shared_ptr<const Settings> settings;
  /// The folder that its settings are looked for from.
  std::string folder;
  /// Files in it that the plan's tree leaves out, since they were never added to Git.
  std::vector<std::string> untracked;
  /// There is nothing to open, and the place has no kind.
  std::optional<Gap> gap;
  /// The folders whose files the place's tree adds to the car's own.
  std::vector<std::string> bases;

  /// The league's rules that it is held to. Null without any.
  std::shared_ptr<const League> league;
  /// Those that it would be held to, if the repository of their pack did not track it.
  std::shared_ptr<const League> home_league;
  /// For an old version, whose place also has today's files that Git ignores: the tree without those.
  std::shared_ptr<const io::Tree> tracked;

  using Identity = std::tuple<std::string, std::string, const engine::TargetKind*>;
  Identity identity() const { return {place.disk_path, place.path, place.kind}; }

  bool is_car() const;
  /// What its findings point into.
  std::vector<std::shared_ptr<const void>> rule_owners() const;
  /// Whether the absolute path is part of this target or of a base, or a folder around one. A nested car is
  /// no part.
  bool is_touched_by(const std::string& path) const;
};

/// What a command is to work on.
class Plan {
 public:
  /// Finds everything in the scope, once each. Throws UsageError.
  /// `untracked` are the files that the scope's tree leaves out, for messages.
  explicit Plan(const Scope& scope, std::set<std::string> untracked = {});

  io::FileSystem files;
  std::vector<std::string> paths;  ///< As named, but absolute.
  std::string root;
  SettingsFinder settings;
  std::vector<Target> targets;
  std::vector<Target> excluded;  ///< Only their places.
  std::shared_ptr<const io::Tree> with_untracked;
  /// The files that Git had before the change that is checked. Null where that does not matter.
  std::shared_ptr<const io::Tree> tracked_before;
  std::vector<std::string> remarks;

  /// Throws a UsageError that says why, when there are no targets but gaps.
  void require_targets() const;
  engine::CheckOptions options_for(const Target& target) const;
  /// The places at a path of this or another version of the files, with cars that only their base makes
  /// whole. A path in a base stands for the cars that are laid over it.
  std::vector<engine::Place> places_at(const io::FileSystem& version, const std::string& path,
                                       std::vector<Gap>& gaps);
  /// Takes out the cars that are bases, and lays the others over theirs.
  void assemble(std::vector<Target>& found) const;
  /// Whether it is an archive, or in one.
  bool is_packed(const Target& target) const {
    return !target.gap && target.place.path != target.place.disk_path;
  }
  /// Whether a change to any of these files, its settings and packs among them, concerns the target.
  bool is_affected(const Target& target, const std::vector<std::string>& changed);
  /// Whether a target that was once at this absolute path is known to be there no longer.
  bool is_gone(const std::string& path) const;

 private:
  void add_gaps();
  /// Gives the target its leagues.
  void enter(Target& target);
  bool is_layer(const io::FileSystem& version, const std::string& folder, bool has_data);

  std::vector<engine::Place> neighbours_;
  std::vector<Gap> gaps_;
  Leagues leagues_;
  bool is_partial_asked_;
};

}  // namespace scrutineer::workspace
