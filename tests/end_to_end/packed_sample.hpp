#pragma once

#include <string>
#include <vector>

#include "core/text.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "scene/sketch/writers.hpp"
#include "support/memory_car.hpp"

namespace scrutineer::testing {

/// The sample's data.acd with another TOTALMASS, as packed in a folder of this name.
inline std::string packed(const std::string& mass, const std::string& id = sample_id) {
  std::vector<sketch::PackedFile> files;
  for (const auto& [path, bytes] : sample_files()) {
    if (path.starts_with("data/"))
      files.push_back({path.substr(5), replace_all(bytes, "TOTALMASS=1325", "TOTALMASS=" + mass)});
  }
  return sketch::write_acd(files, id);
}

}  // namespace scrutineer::testing
