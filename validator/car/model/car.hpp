#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "car/model/car_folder.hpp"
#include "car/model/documents.hpp"
#include "ini/model/curve.hpp"
#include "scene/model/scene.hpp"

namespace scrutineer::csp {
struct Conventions;
class Setup;
}  // namespace scrutineer::csp

namespace scrutineer::model {

class Game;

/// A car with one of its two sets of data. Each file is parsed once, when first asked for; that is no
/// change to the car, so these are all const.
class Car {
 public:
  enum class Data { loose_first, packed };

  explicit Car(std::shared_ptr<const CarFolder> files, Data choice = Data::loose_first);

  const std::shared_ptr<const CarFolder> folder;
  const FileIndex& data;
  /// Why the data cannot be seen.
  const Cause data_cause;

  /// What CSP makes of the car. Null for a car that another target names.
  const csp::Setup* csp = nullptr;
  /// How CSP reads the data. Null unless the car has extended physics.
  const csp::Conventions* extended_physics = nullptr;
  /// Null without --game. It must be set before the first model is asked for.
  const Game* game = nullptr;

  bool partial() const { return folder->partial || folder->add_on; }
  /// The archive holds other text than the loose data, so it needs a check of its own.
  bool archive_differs() const;
  /// A file that exists, for findings about the whole car.
  Location anchor() const;

  /// By its path from the car's folder. Absence is unknown in a partial car.
  Loaded<File> file(std::string_view path) const;
  Loaded<Script> script(std::string_view data_file_name) const;
  const Script* script(const File& file, Script::Dialect dialect) const;
  const Key* key(std::string_view file, std::string_view section, std::string_view name) const;
  /// The table that a key holds or names.
  Loaded<Curve> curve(const Key& key) const;
  Loaded<Curve> curve(const File& file, const Key* named_by) const;

  /// The models that lods.ini lists, up to its first gap.
  const std::vector<Loaded<Scene>>& lods() const;
  Loaded<Scene> model(const Loaded<File>& file) const;
  Loaded<Scene> collider() const;
  Loaded<Scene> pose() const;
  Loaded<Clip> clip(const Loaded<File>& file) const;
  Listing<Clip> clips() const;
  Loaded<LauncherFile> launcher_file(std::string_view path) const;
  Listing<SoundLine> sound_lines() const;
  const std::vector<Skin>& skins() const;

  /// Reads whatever the game or a launcher reads, and returns the files that could not be read.
  std::vector<const File*> damaged_files() const;

 private:
  const std::vector<Loaded<File>>& lod_files() const;

  template <typename T>
  using Cache = std::unordered_map<const void*, std::unique_ptr<T>>;

  mutable Cache<Script> scripts_;
  mutable Cache<Curve> curves_;
  mutable Cache<Scene> scenes_;
  mutable Cache<Clip> clips_;
  mutable Cache<LauncherFile> launcher_files_;
  mutable std::optional<std::vector<Loaded<File>>> lod_files_;
  mutable std::optional<std::vector<Loaded<Scene>>> lods_;
  mutable std::optional<std::vector<SoundLine>> sound_lines_;
  mutable std::optional<std::vector<Skin>> skins_;
};

/// Equal but for carriage returns, which Git adds and removes.
bool same_text(std::string_view a, std::string_view b);

}  // namespace scrutineer::model
