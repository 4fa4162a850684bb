#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/car.hpp"
#include "model/patch_conventions.hpp"

namespace scrutineer::model {

/// A Custom Shaders Patch configuration, with the includes that the car itself holds.
struct PatchConfig {
  std::vector<Script*> scripts;
  /// The models that it inserts. Incomplete where something not at hand could add further names.
  Listing<Scene> inserted_models;
};

PatchConfig load_patch_config(const Car& car, const File& main_file, const PatchConventions& conventions);

/// The items of a comma-separated value, without quotes and continuations.
std::vector<std::string_view> patch_items(std::string_view value);

/// The items of every value in the car's opened configurations, as patterns for like().
std::vector<std::string> patch_patterns(const Car& car);

}  // namespace scrutineer::model
