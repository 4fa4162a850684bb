#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "csp/language/source.hpp"

namespace scrutineer::csp {

/// The files below a folder, found in any letter case. No path or link leads out of it.
class FolderFiles {
 public:
  FolderFiles(const io::Tree& tree, std::string root) : tree_(tree), root_(std::move(root)) {}

  const model::File* find(std::string_view path);
  /// A file or a folder.
  bool has(std::string_view path);
  std::vector<io::Entry> list(std::string_view folder);

 private:
  /// With its path in the tree. `spelling` gets its path from the root, as it is on disk.
  std::optional<io::Entry> reach(std::string_view path, std::string& spelling);
  const io::Entry* entry_of(const std::string& folder, std::string_view name);

  const io::Tree& tree_;
  const std::string root_;
  std::unordered_map<std::string, std::vector<io::Entry>> listings_;
  std::unordered_map<std::string, model::File> files_;
};

/// Where a car's configs find their files. Each is split once, however many skins include it.
class Sources {
 public:
  /// By a path from the car's folder.
  using FindFile = std::function<model::Loaded<model::File>(std::string_view path)>;

  Sources(FindFile in_car, std::unique_ptr<FolderFiles> game_files)
      : find_in_car(std::move(in_car)), game(std::move(game_files)) {}

  /// Null when the file cannot be read; it then knows why.
  const Source* read(const model::File& file, bool in_game);

  const FindFile find_in_car;
  /// Null without --game.
  const std::unique_ptr<FolderFiles> game;

 private:
  std::unordered_map<const model::File*, std::unique_ptr<Source>> read_;
};

}  // namespace scrutineer::csp
