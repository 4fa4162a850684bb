#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/tree.hpp"

namespace scrutineer::workspace {

/// A path or a path pattern that a file in `folder` names, made absolute without touching the disk.
std::string anchored(std::string_view folder, std::string_view written);

/// False when a name before the pattern's first wildcard is in no folder where the pattern has it.
bool can_match(const io::Tree& tree, std::string_view pattern);

}  // namespace scrutineer::workspace
