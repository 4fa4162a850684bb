#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.hpp"
#include "core/location.hpp"
#include "io/source.hpp"

namespace scrutineer::io {

struct Entry {
  enum class Kind { file, folder, link, special };
  std::string name;
  Kind kind = Kind::file;
};

/// Folders and files: on disk, in an archive or in memory. Safe to use from several threads.
class Tree {
 public:
  virtual ~Tree() = default;

  /// Sorted by name. Throws ReadError.
  virtual std::vector<Entry> list(const std::string& folder) const = 0;

  /// Throws ReadError.
  virtual std::unique_ptr<Source> open(const std::string& path) const = 0;

  /// How a report names this path.
  virtual Location locate(const std::string& path) const = 0;

  /// Where a link leads in the end, and what is there. `name` is the whole path, empty if it dangles.
  virtual Entry follow(const std::string& /*link*/) const { return {"", Entry::Kind::special}; }
};

/// The path of what Windows would find under this name, which may hold slashes, in the folder.
std::optional<std::string> path_in_any_case(const Tree& tree, const std::string& folder,
                                            std::string_view name);

/// For a search: nothing can be found in a folder that cannot be listed.
inline std::vector<Entry> list_or_none(const Tree& tree, const std::string& folder) {
  try {
    return tree.list(folder);
  } catch (const ReadError&) {
    return {};
  }
}

}  // namespace scrutineer::io
