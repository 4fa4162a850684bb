#pragma once

#include <memory>

#include "asset/sketch/sketch.hpp"
#include "car/kind.hpp"
#include "car/sketch/drawings.hpp"
#include "engine/check.hpp"
#include "io/memory_tree.hpp"
#include "workspace/catalogue/assets.hpp"

// Checks of a car that never touches the disk, fast enough to run by the thousand.
namespace scrutineer::testing {

using CarFiles = io::MemoryTree::Files;

inline const std::string sample_id = "clean_coupe";

inline const sketch::Sketch& sample_sketch() { return *sketch::find_sample(sample_id); }

/// The files of the sample car, about which no rule has anything to say.
inline const CarFiles& sample_files() {
  static const CarFiles files = workspace::build_sketch(sample_sketch(), sample_id);
  return files;
}

inline CarFiles sample_with(const std::string& path, std::string_view bytes) {
  CarFiles files = sample_files();
  files[path] = bytes;
  return files;
}

inline engine::Place place_of(CarFiles files) {
  return {.kind = &asset::car_kind().target,
          .tree = std::make_shared<io::MemoryTree>(std::move(files)),
          .disk_path = sample_id,
          .name = sample_id};
}

/// By the built-in rules.
inline TargetReport check_car(const engine::Place& place) {
  static const engine::Policy policy(workspace::load_rules());
  return engine::check(place, policy, {.list_applied = true});
}

}  // namespace scrutineer::testing
