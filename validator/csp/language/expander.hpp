#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "csp/language/ended_sections.hpp"
#include "csp/language/expansion.hpp"
#include "csp/language/sources.hpp"

namespace scrutineer::csp {

/// What the configs of one car share.
struct Environment {
  Environment(Sources::FindFile in_car, std::unique_ptr<FolderFiles> game)
      : sources(std::move(in_car), std::move(game)) {}

  Sources sources;
  Reader reader;
  /// Lower-case patterns of the includes that come with CSP, whether or not the catalogue knows them.
  std::vector<std::string> shipped_includes;
  Budget budget;
};

/// Expands a file of the car, or of the game, as CSP's parser does. A standard include that is not at hand
/// stays unexpanded, and the catalogue stands in for it. The result points into the environment.
Expansion expand(const model::File& config, Environment& environment, bool in_game = false);

}  // namespace scrutineer::csp
