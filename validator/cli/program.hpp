#pragma once

#include <string>
#include <vector>

namespace scrutineer::cli {

/// Runs a command line, given without the program's name, and returns the exit status.
int run(const std::vector<std::string>& words);

}  // namespace scrutineer::cli
