#pragma once

#include <deque>
#include <string>

#include "asset/file.hpp"
#include "engine/target.hpp"

namespace scrutineer::model {

/// A zip, 7z or rar archive as a package: its listing, apart from the cars in it.
class ModArchive {
 public:
  struct Entry {
    const io::Tree* tree = nullptr;
    std::string path;
    /// The archive's own name stands for that of its top.
    std::string folder_name;
    const Entry* same_as = nullptr;
  };

  explicit ModArchive(engine::Place where);
  ModArchive(const ModArchive&) = delete;
  ModArchive& operator=(const ModArchive&) = delete;

  Cause cause() const { return place.problem ? causes::damaged : nullptr; }

  const engine::Place place;
  std::deque<Entry> entries;
};

}  // namespace scrutineer::model
