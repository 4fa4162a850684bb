#pragma once

#include <string>
#include <string_view>

namespace scrutineer::workspace {

/// A unified diff, as `git apply` takes it. Bytes stay as they are.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace scrutineer::workspace
