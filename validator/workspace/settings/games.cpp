#include "workspace/settings/games.hpp"

#include <vector>

#include <algorithm>
#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::workspace {
namespace {

std::string package_at(const io::FileSystem& files, const std::string& path, std::string_view named_by) {
  const bool is_folder = files.kind_at(path) == io::Entry::Kind::folder;
  std::string package = is_folder ? join_path(path, "content.kspkg") : path;
  if (!files.kind_at(package))
    throw UsageError(formatted("{}{} does not exist", printable(package), named_by));
  return package;
}

std::vector<std::string> usual_steam_folders(const io::FileSystem& files) {
  std::vector<std::string> folders;
  if (const auto home = files.machine->environment("HOME")) {
    for (const char* folder : {".steam/steam", ".local/share/Steam", "snap/steam/common/.local/share/Steam",
                               ".var/app/com.valvesoftware.Steam/.local/share/Steam"}) {
      folders.push_back(join_path(*home, folder));
    }
  }
  for (const char* variable : {"ProgramFiles(x86)", "ProgramFiles"}) {
    if (const auto programs = files.machine->environment(variable)) {
      folders.push_back(join_path(replace_all(*programs, "\\", "/"), "Steam"));
    }
  }
  // Windows has drive letters, and WSL mounts them.
  const bool has_drives = files.machine->environment("SystemDrive").has_value();
  if (!has_drives && !files.machine->environment("WSL_DISTRO_NAME")) return folders;
  for (const char letter : std::string_view("CDEFGH")) {
    const std::string drive = has_drives ? formatted("{}:/", letter) : formatted("/mnt/{}", to_lower(letter));
    for (const char* folder : {"SteamLibrary", "Steam", "Games/Steam", "Program Files (x86)/Steam"}) {
      folders.push_back(join_path(drive, folder));
    }
  }
  return folders;
}

/// The values on lines such as `"path" "D:\\Games"` in a file of Steam's, with forward slashes.
std::vector<std::string> steam_values(const io::FileSystem& files, const std::string& path,
                                      std::string_view key) {
  std::vector<std::string> values;
  if (files.kind_at(path) != io::Entry::Kind::file) return values;
  const std::string text = files.read(path);
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() >= 5 && equals_ignoring_case(parts[1], key) && !parts[3].empty())
      values.push_back(replace_all(parts[3], "\\\\", "/"));
  }
  return values;
}

struct SteamGame {
  int app_id;
  std::string_view usual_folder;
  /// What is wanted in its folder, if not the folder itself.
  std::string_view file;
};

constexpr SteamGame assetto_corsa{244210, "assettocorsa", ""};
constexpr SteamGame assetto_corsa_evo{3058630, "Assetto Corsa EVO", "content.kspkg"};

/// A move leaves a folder with the player's mods behind, so one without a manifest is only the last resort.
std::optional<std::string> find_in_steam(const io::FileSystem& files, const SteamGame& game) {
  std::optional<std::string> without_manifest;
  for (const std::string& steam : usual_steam_folders(files)) {
    std::vector<std::string> libraries =
        steam_values(files, join_path(steam, "steamapps/libraryfolders.vdf"), "path");
    libraries.insert(libraries.begin(), steam);
    for (const std::string& library : libraries) {
      const std::string manifest = join_path(library, formatted("steamapps/appmanifest_{}.acf", game.app_id));
      const std::vector<std::string> named = steam_values(files, manifest, "installdir");
      const std::string_view folder = named.empty() ? game.usual_folder : named.front();
      std::string path = join_path(join_path(join_path(library, "steamapps/common"), folder), game.file);
      if (!files.kind_at(path)) continue;
      if (files.kind_at(manifest)) return path;
      if (!without_manifest) without_manifest = std::move(path);
    }
  }
  return without_manifest;
}

/// One folder of a tree, as a tree.
class Subtree : public io::Tree {
 public:
  Subtree(std::shared_ptr<const io::Tree> whole, std::string top)
      : whole_(std::move(whole)), top_(std::move(top)) {}

  std::vector<io::Entry> list(const std::string& folder) const override {
    return whole_->list(join_path(top_, folder));
  }
  std::unique_ptr<io::Source> open(const std::string& path) const override {
    return whole_->open(join_path(top_, path));
  }
  Location locate(const std::string& path) const override { return whole_->locate(join_path(top_, path)); }

  /// Players link parts of the game to other drives, so a link counts as what it leads to.
  io::Entry follow(const std::string& path) const override {
    const io::Entry end = whole_->follow(join_path(top_, path));
    return {end.name.empty() ? "" : path, end.kind};
  }

 private:
  std::shared_ptr<const io::Tree> whole_;
  std::string top_;
};

}  // namespace

std::shared_ptr<const io::Tree> open_game(const io::FileSystem& files, const std::string& named) {
  const std::optional<std::string> folder = named == "auto" ? find_in_steam(files, assetto_corsa) : named;
  if (!folder)
    throw UsageError(
        "Assetto Corsa is in none of the usual Steam folders. Name the game's folder in place of `auto`.");
  if (files.kind_at(*folder) != io::Entry::Kind::folder)
    throw UsageError(formatted("there is no game folder {}.", *folder));
  auto game = std::make_shared<Subtree>(files.tree, files.absolute(*folder));
  const auto is_the_games = [&](const io::Entry& entry) {
    return (equals_ignoring_case(entry.name, "content") || equals_ignoring_case(entry.name, "extension")) &&
           game->follow(entry.name).kind == io::Entry::Kind::folder;
  };
  if (std::ranges::none_of(io::list_or_none(*game, ""), is_the_games)) {
    throw UsageError(
        formatted("{} is not the game's folder: it has neither content/ nor extension/. Name the folder that "
                  "holds acs.exe.",
                  *folder));
  }
  return game;
}

std::string find_package(const io::FileSystem& files, const std::string& named) {
  if (!named.empty()) return package_at(files, named, "");
  if (const std::string path = files.machine->environment("AC_EVO_KSPKG").value_or(""); !path.empty()) {
    return package_at(files, path, ", which AC_EVO_KSPKG names,");
  }
  if (auto package = find_in_steam(files, assetto_corsa_evo)) return *package;
  throw UsageError(
      "Assetto Corsa EVO is in none of the usual Steam folders; name its content.kspkg on the command line "
      "or in AC_EVO_KSPKG");
}

}  // namespace scrutineer::workspace
