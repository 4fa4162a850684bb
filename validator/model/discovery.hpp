#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/errors.hpp"
#include "io/tree.hpp"

namespace scrutineer::model {

/// Something to check, before any of it is read.
struct Place {
  enum class Kind { car, lap, evo_package, archive };

  Kind kind = Kind::car;
  std::shared_ptr<const io::Tree> tree;
  /// A folder for a car, else a file. An archive is the whole of its own tree, at "".
  std::string path;
  /// The same on disk, or the archive that holds it. Settings are looked for from here.
  std::string disk_path;
  std::string name;

  /// The car's folder holds the INIs themselves, and nothing of the rest of the car.
  bool data_only = false;
  /// The car's folder is a checkout or an archive's top, whose name need not be the car's.
  bool named_by_chance = false;
  /// Folders inside the car that are cars of their own; in an archive, all its cars.
  std::vector<std::string> nested_cars;
  /// Why an archive cannot be opened.
  std::optional<ReadError> problem;
};

/// Whether the game opens a data file of this name.
using IsScriptName = std::function<bool(std::string_view)>;

/// What a path on disk stands for: the car that it is or lies in, else everything below it, in path order.
/// An archive is opened only when it is the path itself. Throws UsageError when the path does not exist.
std::vector<Place> discover(const std::string& path, const IsScriptName& is_script);

/// The archive itself, then everything in it. `tree` is what was opened from `disk_path`.
std::vector<Place> discover_in_archive(const std::shared_ptr<const io::Tree>& tree,
                                       const std::string& disk_path, const IsScriptName& is_script);

/// Everything in a folder of any tree.
std::vector<Place> discover(const std::shared_ptr<const io::Tree>& tree, const std::string& folder,
                            const IsScriptName& is_script);

}  // namespace scrutineer::model
