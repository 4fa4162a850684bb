#pragma once

#include <string>
#include <string_view>

namespace scrutineer::cli {

/// A unified diff, as `git apply` takes it, of two texts that differ in a few places. Bytes stay as they are.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace scrutineer::cli
