#pragma once

#include "engine/toml/toml.hpp"

namespace scrutineer::workspace {

/// Each of embedded::packs(), without its examples: only `rules test` and `explain` need those, and they read
/// them from the text. The build writes this function, since parsing would be over half of every start.
std::span<const Toml> built_in_packs();

}  // namespace scrutineer::workspace
