#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace scrutineer::host {

struct ZipEntry {
  /// UTF-8 with forward slashes.
  std::string path;
  /// The absolute paths of what it is made from.
  std::vector<std::string> sources;
  /// In seconds since 1970.
  int64_t modified = 0;
  std::function<std::unique_ptr<io::Source>()> open;
};

/// Streams the entries into a new file. It holds no owners or permissions, so the same entries give the same
/// bytes. Throws UsageError, which names `shown_path`.
void write_zip(const std::string& path, const std::string& shown_path, const std::vector<ZipEntry>& entries);

}  // namespace scrutineer::host
