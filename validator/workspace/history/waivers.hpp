#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/comparison.hpp"
#include "io/file_system.hpp"

namespace scrutineer::workspace {

/// The settings, baselines and packs of one side of a comparison. Some may not exist.
struct SettingsFiles {
  io::FileSystem files;
  std::set<std::string> paths;
};

/// The lines of settings and baselines that came and went, and the packs that changed. Any of them can hide a
/// finding, so a reviewer has to see them. Files are named from `root`.
std::vector<PartChange> changed_waivers(const SettingsFiles& before, const SettingsFiles& after,
                                        const std::string& root);

}  // namespace scrutineer::workspace
