#include "io/machine.hpp"

#include "core/format.hpp"
#include "core/path.hpp"

namespace scrutineer::io {

const Machine& Machine::bare() {
  static const Machine machine;
  return machine;
}

std::optional<std::string> Machine::environment(const std::string& /*name*/) const { return std::nullopt; }

std::unique_ptr<Process> Machine::start_git(const std::string& /*repository*/,
                                            const std::vector<std::string>& /*arguments*/) const {
  return nullptr;
}

int64_t Machine::parent_process_id() const { return 0; }

int64_t Machine::now() const { return 0; }

std::optional<int64_t> Machine::modified_at(const std::string& /*path*/) const { return std::nullopt; }

FileStamp Machine::stamp_of(const std::string& /*path*/) const { return {}; }

void Machine::for_each_index(size_t count, size_t /*jobs*/, const std::function<void(size_t)>& work) const {
  for (size_t index = 0; index < count; ++index) work(index);
}

std::shared_ptr<const Tree> Machine::open_archive(const std::string& /*path*/, uint64_t /*limit*/,
                                                  uint64_t /*memory*/) const {
  throw ReadError("archives cannot be opened here");
}

void Machine::write_file(const std::string& path, std::string_view /*bytes*/,
                         const Approve& /*approve*/) const {
  throw UsageError(formatted("cannot write {}: nothing can be written here", path));
}

void Machine::write_zip(const std::string& path, const std::vector<ZipEntry>& /*entries*/, bool /*in_utc*/,
                        const Approve& approve) const {
  Machine::write_file(path, "", approve);
}

bool is_archive_name(std::string_view path) {
  const std::string extension = file_extension(path);
  return extension == "zip" || extension == "7z" || extension == "rar";
}

}  // namespace scrutineer::io
