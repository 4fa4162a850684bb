#pragma once

#include <optional>
#include <string>
#include <vector>

namespace scrutineer::workspace {

/// Narrows a check to what Git shows as changed. By default it narrows nothing.
struct Changed {
  /// Only what the next commit changes, as Git's index has it.
  bool staged = false;
  /// Only what these files, which pre-commit passed, and the deletions that go with them concern.
  std::optional<std::vector<std::string>> hook_files;
  /// Any text that is the same for each batch of those, and differs for another hook.
  std::string hook;
  /// Only what changed since this branch parted from that commit.
  std::optional<std::string> since;
  /// With `since`: only the findings that were not there then.
  bool only_new = false;
};

}  // namespace scrutineer::workspace
