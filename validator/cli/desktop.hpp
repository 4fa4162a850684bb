#pragma once

#include <string>
#include <vector>

namespace scrutineer::cli {

struct DesktopPage {
  std::string path;
  int status = 0;
};

/// Checks paths that were dropped on the program, and writes a file in `folder` that tells the outcome:
/// the HTML report, or as text why there is none. Throws UsageError only if that file cannot be written.
DesktopPage check_dropped(const std::vector<std::string>& paths, const std::string& folder);

/// Shows that file on the desktop, since the console closes with the program.
int run_from_desktop(const std::vector<std::string>& paths);

}  // namespace scrutineer::cli
