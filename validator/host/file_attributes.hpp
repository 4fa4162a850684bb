#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace scrutineer::host {

struct FileAttributes {
  uint64_t size = 0;
  std::time_t modified = 0;

  bool operator==(const FileAttributes&) const = default;
};

/// Empty unless the path leads to a regular file.
std::optional<FileAttributes> attributes_of(const std::string& path);

/// Of a file or a folder, in seconds since 1970.
std::optional<int64_t> modified_at(const std::string& path);

/// Throws UsageError.
void make_executable(const std::string& path);

}  // namespace scrutineer::host
