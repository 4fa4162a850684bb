#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file_system.hpp"

namespace scrutineer::workspace {

struct InitRequest {
  std::string folder;
  bool workflow = false;
  bool pre_commit = false;
  bool git_hook = false;
};

/// What init can tell about a folder of cars.
struct Survey {
  size_t cars = 0;
  bool car_at_top = false;
  std::optional<std::string> car_id;
  /// Some car's models are absent, or ignored by Git and so absent from every other checkout.
  bool models_left_out = false;
  /// A folder whose data completes that of the cars beside it.
  std::optional<std::string> base;
  /// There is such a folder, but those cars hold files such as car.addon.ini, which only a script can merge.
  bool merges_files = false;
  bool uses_lfs = false;
  bool has_submodules = false;
};

struct SetupFile {
  io::NewFile file;
  bool is_script = false;
  /// Something is there already, and is to be left as it is.
  bool is_taken = false;
  /// What to add to that by hand, if it has nothing to do with Scrutineer yet.
  std::string to_add;
  std::string next_step;
};

struct Setup {
  std::string top;
  Survey survey;
  std::vector<SetupFile> files;
};

/// The files that fit the repository around a folder. Writes nothing. Throws UsageError.
Setup init(const io::FileSystem& files, const InitRequest& request);

}  // namespace scrutineer::workspace
