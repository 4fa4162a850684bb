#include "host/disk.hpp"

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>

#include "core/errors.hpp"
#include "core/path.hpp"
#include "host/computer.hpp"
#include "host/entry_kind.hpp"
#include "host/platform.hpp"

namespace scrutineer::host {
namespace {

namespace fs = boost::filesystem;
using boost::system::error_code;

class DiskTree : public io::Tree {
 public:
  std::vector<io::Entry> list(const std::string& folder) const override {
    std::vector<io::Entry> entries;
    error_code error;
    for (fs::directory_iterator at(native_path(folder), error), end; !error && at != end;
         at.increment(error)) {
      error_code vanished;
      entries.push_back(
          {at->path().filename().string(), kind_of(at->symlink_status(vanished), at->path().string())});
    }
    if (error) throw ReadError(error.message());
    std::sort(entries.begin(), entries.end(),
              [](const io::Entry& a, const io::Entry& b) { return a.name < b.name; });
    return entries;
  }

  std::unique_ptr<io::Source> open(const std::string& path) const override { return open_file(path); }

  Location locate(const std::string& path) const override { return {.path = path}; }

  io::Entry follow(const std::string& link) const override {
    const std::optional<io::Entry::Kind> kind = kind_at(link);
    return kind ? io::Entry{absolute_path(link), *kind} : io::Tree::follow(link);
  }
};

}  // namespace

const std::shared_ptr<const io::Tree>& disk() {
  static const std::shared_ptr<const io::Tree> tree = std::make_shared<DiskTree>();
  return tree;
}

std::optional<io::Entry::Kind> kind_at(const std::string& path) {
  error_code error;
  const fs::file_status status = fs::status(native_path(path), error);
  if (!fs::exists(status)) return std::nullopt;
  return kind_of(status, path);
}

std::string absolute_path(const std::string& path) {
  error_code error;
  const fs::path absolute = fs::absolute(path, fs::current_path(error));
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  std::string result = (error ? absolute.lexically_normal() : resolved).generic_string();
  if (result.ends_with("/.")) result = std::string(parent_path(result));
  return result;
}

io::FileSystem file_system() { return {disk(), absolute_path("."), &computer()}; }

std::string read_named_file(const std::string& path) { return file_system().read(path); }

}  // namespace scrutineer::host
