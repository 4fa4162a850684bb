#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "car/model/car.hpp"
#include "engine/policy.hpp"

// Which of a car's files players need. The lists are in rules/car/release.toml.
namespace scrutineer::packing {

/// What only the caller can know of a loose file.
struct Exclusions {
  using Test = std::function<bool(const model::File&)>;
  Test is_ignored_by_git = [](const model::File&) { return false; };
  /// The settings keep it out, unless `release_keeps` names it.
  Test is_withheld = [](const model::File&) { return false; };
};

struct Selection {
  /// Loose files, and those of the data that was asked about.
  std::set<const model::File*> files;
  /// The names under which the game asks for a data file. Inside data.acd, it finds no other spelling.
  std::map<const model::File*, std::set<std::string>> spellings;
  /// What the car needs from the game's content/ folder and the game does not bring, by its path there.
  std::set<std::string> game_content;

  /// Patterns of `release_keeps` and `release_leaves_out` that match no file, each after its parameter.
  std::vector<std::string> idle_patterns;

  bool has(const model::File* file) const { return files.contains(file); }
};

/// `data` is the car's loose or its packed data.
Selection select_files(const model::Car& car, const model::FileIndex& data, const engine::Policy& policy,
                       const Exclusions& exclusions);

}  // namespace scrutineer::packing
