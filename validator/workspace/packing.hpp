#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workspace/scope.hpp"

// From data/ to data.acd and back. Everything throws UsageError with the remedy.
namespace scrutineer::workspace {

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

/// One for each car of the scope that has a data folder. Writes nothing.
std::vector<PackedData> pack(const Scope& scope);

/// Writes it, reads it back, and only then replaces the old one. Returns where the old one is kept.
std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data);

struct Unpacked {
  std::string folder;
  std::vector<io::NewFile> files;
  /// Entries that the folder holds already.
  size_t present = 0;
  std::vector<std::string> remarks;
  /// A sentence on each entry that cannot become a file.
  std::vector<std::string> skipped;
};

/// The files to write for the one car of the scope: into its data folder, or into `out`. Writes nothing, and
/// refuses if one would replace a file that differs.
Unpacked unpack(const Scope& scope, const std::optional<std::string>& out);

}  // namespace scrutineer::workspace
