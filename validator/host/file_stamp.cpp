#include "host/file_stamp.hpp"

#include <uv.h>

#include "host/platform.hpp"

namespace scrutineer::host {

io::FileStamp stamp_of(const std::string& path) {
  uv_fs_t request{};
  const bool found = uv_fs_stat(nullptr, &request, native_path(path).c_str(), nullptr) == 0;
  const uv_stat_t status = request.statbuf;
  uv_fs_req_cleanup(&request);
  if (!found) return {};
  const auto wide = [](long part) { return static_cast<uint64_t>(part); };
  return {status.st_size,
          status.st_ino,
          wide(status.st_mtim.tv_sec),
          wide(status.st_mtim.tv_nsec),
          wide(status.st_ctim.tv_sec),
          wide(status.st_ctim.tv_nsec)};
}

}  // namespace scrutineer::host
