#pragma once

#include <string>
#include <vector>

namespace scrutineer::workspace {

/// What the reports that the caller is to write ask of a check.
struct ReportNeeds {
  /// Where the caller is to write reports. One that is an input of the run is refused.
  std::vector<std::string> report_files;
  /// Fills TargetReport::applied.
  bool list_applied = false;
  /// Fills TargetReport::portrait.
  bool draw_portrait = false;
};

}  // namespace scrutineer::workspace
