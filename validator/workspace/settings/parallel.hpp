#pragma once

#include <functional>

#include "workspace/settings/scope.hpp"

namespace scrutineer::workspace {

/// Calls `work` with each index below `count`. Rethrows what the lowest index threw.
void for_each_index(size_t count, const Scope& scope, const std::function<void(size_t)>& work);

}  // namespace scrutineer::workspace
