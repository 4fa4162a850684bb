#pragma once

#include <string>
#include <vector>

#include "core/finding.hpp"

namespace scrutineer::workspace {

/// A finding, and the lines that its fix changed.
struct Fixed : Finding {
  struct Lines {
    std::string before;
    std::string after;
  };
  std::vector<Lines> lines;
};

struct RepairedFile {
  std::string path;
  /// Its name, where `path` is a data.acd.
  std::string inner;
  std::string before;
  std::string after;
  std::vector<Fixed> fixed;  ///< In the order of their repair.
};

}  // namespace scrutineer::workspace
