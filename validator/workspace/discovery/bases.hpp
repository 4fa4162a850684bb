#pragma once

#include <string>
#include <vector>

#include "core/report.hpp"
#include "workspace/discovery/target.hpp"

// Cars that are laid over a base.
namespace scrutineer::workspace {

/// The tree in which the car at `folder` has the files of its bases. Without bases, `whole` itself.
std::shared_ptr<const io::Tree> assembled(std::shared_ptr<const io::Tree> whole, const std::string& folder,
                                          const std::vector<std::string>& bases);

/// Whether the car has this file of a base, and none of its own in its place.
bool gets_from_base(const Target& target, const std::string& path);

/// The places at a path of this or another version of the files, with cars that only their base makes whole.
/// A path in a base stands for the cars that are laid over it.
std::vector<engine::Place> places_at(const SettingsFinder& settings, const io::FileSystem& version,
                                     const std::string& path, std::vector<Gap>& gaps);

/// Takes out the cars that are bases, and lays the others over theirs. `paths` are those that the user named.
void assemble(std::vector<Target>& found, const std::vector<std::string>& paths);

}  // namespace scrutineer::workspace
