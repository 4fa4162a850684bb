#pragma once

#include <memory>
#include <optional>
#include <string>

#include "io/machine.hpp"
#include "io/tree.hpp"

namespace scrutineer::io {

/// A tree under absolute paths, seen from a working folder: the disk, Git's index, or files in memory.
/// Its functions take paths as a user gives them, and their errors name them so.
struct FileSystem {
  std::shared_ptr<const Tree> tree;
  std::string working_folder;
  /// The computer that the files are on.
  const Machine* machine = &Machine::bare();

  /// The same with other files.
  FileSystem with(std::shared_ptr<const Tree> other) const {
    return {std::move(other), working_folder, machine};
  }

  /// What is at the path, links followed. Empty when nothing is.
  std::optional<Entry::Kind> kind_at(const std::string& path) const;
  /// With links and dots resolved as far as the path exists.
  std::string absolute(const std::string& path) const;
  /// An absolute path as a message gives it: from the working folder, where it lies within that.
  std::string shown(const std::string& path) const;
  /// The path itself if it is a folder, else the folder that holds it.
  std::string folder_at(const std::string& path) const;
  /// The nearest folder at or above this absolute one that holds `.git`.
  std::optional<std::string> git_root(const std::string& folder) const;
  /// Throws ReadError.
  std::unique_ptr<Source> open(const std::string& path) const;
  /// A text file that the user named, such as a pack. Throws UsageError.
  std::string read(const std::string& path) const;
  /// The same without the limit on text files.
  std::string read_whole(const std::string& path) const;
};

/// A file for the caller to write.
struct NewFile {
  std::string path;
  std::string bytes;
};

}  // namespace scrutineer::io
