#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/file_system.hpp"

namespace scrutineer::workspace {

/// The Assetto Corsa folder that `named` means, "auto" being Steam's, as a tree whose top is "".
/// Throws UsageError unless it has content/ or extension/.
std::shared_ptr<const io::Tree> open_game(const io::FileSystem& files, const std::string& named);

/// The Evo package that `named` means (a file, or the game's folder), else the one in AC_EVO_KSPKG, else
/// Steam's. Throws UsageError.
std::string find_package(const io::FileSystem& files, const std::string& named);

}  // namespace scrutineer::workspace
