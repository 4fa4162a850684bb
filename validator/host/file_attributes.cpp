#include "host/file_attributes.hpp"

#include <boost/filesystem/operations.hpp>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "host/platform.hpp"

namespace scrutineer::host {

namespace fs = boost::filesystem;

std::optional<FileAttributes> attributes_of(const std::string& path) {
  const fs::path native = native_path(path);
  boost::system::error_code error;
  const uint64_t size = fs::file_size(native, error);
  if (error) return std::nullopt;
  return FileAttributes{size, fs::last_write_time(native, error)};
}

std::optional<int64_t> modified_at(const std::string& path) {
  boost::system::error_code error;
  const std::time_t modified = boost::filesystem::last_write_time(native_path(path), error);
  return error ? std::nullopt : std::optional<int64_t>(modified);
}

void make_executable(const std::string& path) {
  boost::system::error_code error;
  fs::permissions(native_path(path), fs::add_perms | fs::owner_exe | fs::group_exe | fs::others_exe, error);
  if (error) throw UsageError(formatted("cannot make {} executable: {}", path, error.message()));
}

}  // namespace scrutineer::host
