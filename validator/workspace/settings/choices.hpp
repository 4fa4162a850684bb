#pragma once

#include <string_view>
#include <vector>

#include "core/level.hpp"

namespace scrutineer::workspace {

/// Throws a UsageError that lists the choices, unless `given` is one of them.
void expect_one_of(std::string_view what, std::string_view given,
                   const std::vector<std::string_view>& choices);

/// Throws the same unless the name is that of a level.
Level level_named(std::string_view what, std::string_view name);

}  // namespace scrutineer::workspace
