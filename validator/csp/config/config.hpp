#pragma once

#include <string>

#include "csp/language/expansion.hpp"
#include "csp/names/lookup.hpp"
#include "csp/patch_conventions.hpp"
#include "scene/model/scene.hpp"

namespace scrutineer::csp {

/// The car's config, or a skin's.
struct Config {
  const model::File* file = nullptr;
  const model::PatchConventions* schema = nullptr;
  bool of_skin = false;
  /// CSP's own, from the game's folder.
  bool in_game = false;
  Expansion expansion;
  /// Incomplete where something not at hand could add further names.
  model::Listing<model::Scene> inserted_models;
};

/// Empty where the origin is not in the car.
UseSite site_of(const Origin& origin);

}  // namespace scrutineer::csp
