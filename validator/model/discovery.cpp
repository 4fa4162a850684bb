#include "model/discovery.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/archive_tree.hpp"
#include "io/disk.hpp"

namespace scrutineer::model {
namespace {

using io::Entry;
using Entries = std::vector<Entry>;

const Entry* find_entry(const Entries& entries, std::string_view name) {
  const auto found = std::find_if(entries.begin(), entries.end(), [name](const Entry& entry) {
    return equals_ignoring_case(entry.name, name);
  });
  return found == entries.end() ? nullptr : &*found;
}

bool is_part_of_a_car(std::string_view folder_name) {
  constexpr std::array<std::string_view, 7> parts{"data",    "skins",      "ui",       "sfx",
                                                  "texture", "animations", "extension"};
  return std::find(parts.begin(), parts.end(), lower(folder_name)) != parts.end();
}

std::optional<Place::Kind> kind_of_file(std::string_view name) {
  const std::string extension = file_extension(name);
  if (extension == "tc") return Place::Kind::lap;
  if (extension == "kspkg") return Place::Kind::evo_package;
  return std::nullopt;
}

class Finder {
 public:
  Finder(std::shared_ptr<const io::Tree> tree, const IsScriptName& is_script)
      : tree_(std::move(tree)), is_script_(is_script) {}

  std::vector<Place> found;

  void add(Place::Kind kind, const std::string& path) {
    const std::string disk_path = tree_->locate(path).path;
    const std::string_view name = path.empty() ? file_stem(disk_path) : file_name(path);
    found.push_back(
        {.kind = kind, .tree = tree_, .path = path, .disk_path = disk_path, .name = std::string(name)});
  }

  void search(const std::string& folder, bool inside_car, int depth = 0) {
    constexpr int deepest = 64;
    const Entries entries = list(folder);
    const bool is_whole = is_whole_car(folder, entries);
    // Inside a car, a further folder of INIs is a backup.
    const bool is_car = is_whole || (!inside_car && is_data_folder(entries));
    const size_t index = found.size();
    if (is_car) {
      add(Place::Kind::car, folder);
      found.back().data_only = !is_whole;
      found.back().named_by_chance = folder.empty() || find_entry(entries, ".git") != nullptr;
    }
    for (const Entry& entry : entries) {
      if (entry.name.starts_with('.') || entry.name == "__MACOSX") continue;
      if (entry.kind == Entry::Kind::folder && depth < deepest &&
          !(is_whole && is_part_of_a_car(entry.name))) {
        search(join_path(folder, entry.name), inside_car || is_whole, depth + 1);
      } else if (const auto kind = kind_of_file(entry.name); kind && entry.kind == Entry::Kind::file) {
        add(*kind, join_path(folder, entry.name));
      }
    }
    for (size_t later = index + 1; is_car && later < found.size(); ++later) {
      if (found[later].kind == Place::Kind::car) found[index].nested_cars.push_back(found[later].path);
    }
  }

  /// The nearest car at or above the folder, short of leaving its repository.
  std::optional<std::string> car_around(std::string folder) const {
    constexpr int deepest_file_of_a_car = 4;
    std::optional<std::string> data_folder;
    for (int climbed = 0; climbed <= deepest_file_of_a_car; ++climbed) {
      const Entries entries = list(folder);
      if (is_whole_car(folder, entries)) return folder;
      if (data_folder) break;
      if (climbed == 0 && is_data_folder(entries)) data_folder = folder;
      if (data_folder && !equals_ignoring_case(file_name(folder), "data")) break;
      if (find_entry(entries, ".git") != nullptr || parent_path(folder) == folder) break;
      folder = std::string(parent_path(folder));
    }
    return data_folder;
  }

 private:
  Entries list(const std::string& folder) const {
    try {
      return tree_->list(folder);
    } catch (const ReadError&) {
      return {};  // A folder that cannot be listed holds nothing that could be checked.
    }
  }

  Entries list_child(const std::string& folder, const Entries& entries, std::string_view name) const {
    const Entry* child = find_entry(entries, name);
    return child == nullptr || child->kind == Entry::Kind::file ? Entries()
                                                                : list(join_path(folder, child->name));
  }

  long count_scripts(const Entries& entries) const {
    return std::count_if(entries.begin(), entries.end(),
                         [this](const Entry& entry) { return is_script_(entry.name); });
  }

  bool is_data_folder(const Entries& entries) const {
    constexpr long telling_number = 3;  // Tracks and the game's settings share some names with cars.
    return find_entry(entries, "car.ini") != nullptr || count_scripts(entries) >= telling_number;
  }

  bool is_whole_car(const std::string& folder, const Entries& entries) const {
    if (find_entry(entries, "data.acd") != nullptr) return true;
    if (const Entries data = list_child(folder, entries, "data"); count_scripts(data) > 0) {
      const bool is_track =
          find_entry(data, "surfaces.ini") != nullptr || find_entry(data, "map.ini") != nullptr;
      return !is_track;
    }
    if (find_entry(entries, "car.ini") != nullptr) return false;
    return (find_entry(entries, "collider.kn5") != nullptr &&
            find_entry(entries, "driver_base_pos.knh") != nullptr) ||
           find_entry(list_child(folder, entries, "ui"), "ui_car.json") != nullptr;
  }

  std::shared_ptr<const io::Tree> tree_;
  const IsScriptName& is_script_;
};

}  // namespace

std::vector<Place> discover(const std::shared_ptr<const io::Tree>& tree, const std::string& folder,
                            const IsScriptName& is_script) {
  Finder finder(tree, is_script);
  finder.search(folder, false);
  return std::move(finder.found);
}

std::vector<Place> discover_in_archive(const std::shared_ptr<const io::Tree>& tree,
                                       const std::string& disk_path, const IsScriptName& is_script) {
  std::vector<Place> found = discover(tree, "", is_script);
  Place archive{.kind = Place::Kind::archive,
                .tree = tree,
                .disk_path = disk_path,
                .name = std::string(file_name(disk_path))};
  for (const Place& place : found) {
    if (place.kind == Place::Kind::car) archive.nested_cars.push_back(place.path);
  }
  found.insert(found.begin(), std::move(archive));
  return found;
}

std::vector<Place> discover(const std::string& path, const IsScriptName& is_script) {
  const std::optional<Entry::Kind> kind = io::kind_at(path);
  if (!kind) throw UsageError(formatted("there is no file or folder {}.", path));
  const std::string absolute = io::absolute_path(path);
  const bool is_folder = kind == Entry::Kind::folder;
  if (!is_folder && io::is_archive_name(absolute)) {
    try {
      return discover_in_archive(io::open_archive(absolute), absolute, is_script);
    } catch (const ReadError& error) {
      return {{.kind = Place::Kind::archive,
               .disk_path = absolute,
               .name = std::string(file_name(absolute)),
               .problem = error}};
    }
  }
  Finder finder(io::disk(), is_script);
  if (const std::optional<Place::Kind> of_file = kind_of_file(absolute); of_file && !is_folder) {
    finder.add(*of_file, absolute);
    return std::move(finder.found);
  }
  if (is_folder) finder.search(absolute, false);
  const bool is_cars_own_data =
      finder.found.size() == 1 && finder.found[0].data_only && finder.found[0].path == absolute;
  if (!finder.found.empty() && !is_cars_own_data) return std::move(finder.found);

  const std::optional<std::string> car =
      finder.car_around(is_folder ? absolute : std::string(parent_path(absolute)));
  if (!car) return {};
  std::vector<Place> around = discover(io::disk(), *car, is_script);
  around.resize(1);
  return around;
}

}  // namespace scrutineer::model
