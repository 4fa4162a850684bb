#include "workspace/shipping/file_dates.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "workspace/git/repository.hpp"

namespace scrutineer::workspace {
namespace {

/// The date of each file and folder that the checkout at `top` tracks. Empty unless it is clean.
std::map<std::string, int64_t> commit_dates(const io::FileSystem& files, const std::string& top) {
  std::map<std::string, int64_t> dates;
  const std::optional<Repository> repository = Repository::around(files, top);
  const std::optional<int64_t> date = repository ? repository->date_if_clean() : std::nullopt;
  if (!date) return dates;
  for (const std::string& path : repository->tracked())
    dates[path] = dates[std::string(parent_path(path))] = *date;
  return dates;
}

}  // namespace

bool set_dates(const io::FileSystem& files, std::vector<io::ZipEntry>& entries) {
  if (const std::string epoch = files.machine->environment("SOURCE_DATE_EPOCH").value_or("");
      !epoch.empty()) {
    constexpr double latest = 1e11;
    const double seconds = parse_number(epoch).value_or(-1);
    if (seconds < 0 || seconds > latest || seconds != std::floor(seconds))
      throw UsageError(
          formatted("SOURCE_DATE_EPOCH must be a number of seconds since 1970, not \"{}\".", epoch));
    for (io::ZipEntry& entry : entries) entry.modified = static_cast<int64_t>(seconds);
    return true;
  }
  std::map<std::string, std::map<std::string, int64_t>> by_top;
  const auto date_of = [&](const std::string& path) {
    const std::string top = files.git_root(path).value_or("");
    if (!by_top.contains(top)) by_top[top] = commit_dates(files, top);
    const auto tracked = by_top[top].find(path);
    return tracked != by_top[top].end() ? tracked->second : files.machine->modified_at(path).value_or(0);
  };
  for (io::ZipEntry& entry : entries) {
    for (const std::string& source : entry.sources)
      entry.modified = std::max(entry.modified, date_of(files.absolute(source)));
  }
  return false;
}

}  // namespace scrutineer::workspace
