#pragma once

#include <optional>
#include <string>

namespace scrutineer::testing {

/// A path in the checkout.
std::string source_path(const std::string& relative = "");

/// A path in the build folder.
std::string build_path(const std::string& relative = "");

/// A path in the folder of other people's files beside the checkout. Tests skip where it is absent.
std::optional<std::string> shared_path(const std::string& relative);

}  // namespace scrutineer::testing
