#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file_system.hpp"

// What packing and unpacking work out, for a front end to write and to tell of.
namespace scrutineer {

/// A data.acd to write.
struct PackedData {
  std::string path;
  std::string id;
  size_t entries = 0;
  std::string bytes;
  /// What it replaces.
  std::optional<std::string> before;
  std::vector<std::string> remarks;
};

struct Unpacked {
  std::string folder;
  std::vector<io::NewFile> files;
  /// Entries that the folder holds already.
  size_t present = 0;
  std::vector<std::string> remarks;
  /// A sentence on each entry that cannot become a file.
  std::vector<std::string> skipped;
};

}  // namespace scrutineer
