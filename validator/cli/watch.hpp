#pragma once

#include "cli/options.hpp"
#include "cli/outputs.hpp"

namespace scrutineer::cli {

/// Checks, and checks again whatever changes, until the process is stopped.
/// Throws UsageError if the first run cannot be made.
[[noreturn]] void watch(const Arguments& arguments, const Outputs& outputs, size_t jobs);

}  // namespace scrutineer::cli
