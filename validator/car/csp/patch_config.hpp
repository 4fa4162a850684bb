#pragma once

#include <vector>

#include "car/model/car.hpp"
#include "csp/patch_conventions.hpp"

// A CSP config as it is written, for the rows that a pack gives to a file of `dialect = "patch"`.
namespace scrutineer::model {

struct PatchConfig {
  /// The config, and the includes that the car itself holds.
  std::vector<const Script*> scripts;
  /// The models that it inserts. Incomplete where something not at hand could add further names.
  Listing<Scene> inserted_models;
};

PatchConfig load_patch_config(const Car& car, const File& main_file, const PatchConventions& schema);

}  // namespace scrutineer::model
