#pragma once

#include "toml/rows.hpp"

namespace scrutineer::engine {

/// The packs and schemas that are compiled in.
std::vector<Toml> built_in_packs();

/// The rows of each of embedded::packs() in turn. The build writes this function, where it can run a program
/// that it has built: parsing them would be over half of every start.
std::span<const TomlRow> preparsed_packs();

}  // namespace scrutineer::engine
