#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/process.hpp"
#include "io/tree.hpp"

namespace scrutineer::io {

struct ZipEntry {
  /// UTF-8 with forward slashes.
  std::string path;
  /// The absolute paths of what it is made from.
  std::vector<std::string> sources;
  /// In seconds since 1970.
  int64_t modified = 0;
  std::function<std::unique_ptr<Source>()> open;
};

/// Differs once a file was written or replaced, even within the second. All zeros where there is no file.
using FileStamp = std::array<uint64_t, 6>;

/// All that the workspace needs of a computer besides reading a Tree. A front end hands it one. This class by
/// itself is a machine with nothing on it: one worker, no Git, no clock, and nowhere to write.
class Machine {
 public:
  static const Machine& bare();
  virtual ~Machine() = default;

  virtual std::optional<std::string> environment(const std::string& name) const;
  /// Null when there is no Git to start.
  virtual std::unique_ptr<Process> start_git(const std::string& repository,
                                             const std::vector<std::string>& arguments) const;
  virtual int64_t parent_process_id() const;

  /// Times are in seconds since 1970.
  virtual int64_t now() const;
  /// Of a file or a folder.
  virtual std::optional<int64_t> modified_at(const std::string& path) const;
  virtual FileStamp stamp_of(const std::string& path) const;

  /// Calls `work` with each index below `count`, at most `jobs` at a time. After an exception no further call
  /// starts, and that of the lowest index is thrown on.
  virtual void for_each_index(size_t count, size_t jobs, const std::function<void(size_t)>& work) const;

  /// A zip, 7z or rar archive, of which at most `memory` bytes are kept unpacked. Throws ReadError when it is
  /// encrypted or damaged, when an entry would leave it, or when it unpacks to more than `limit` bytes.
  virtual std::shared_ptr<const Tree> open_archive(const std::string& path, uint64_t limit,
                                                   uint64_t memory) const;

  // These write all or nothing, and throw UsageError. What they wrote can be read through the Tree.

  /// Says whether the draft at this path, which is complete, may take the file's place. A file needs none.
  using Approve = std::function<bool(const std::string& draft)>;
  virtual void write_file(const std::string& path, std::string_view bytes, const Approve& approve) const;
  /// With `in_utc`, its bytes do not depend on the time zone.
  virtual void write_zip(const std::string& path, const std::vector<ZipEntry>& entries, bool in_utc,
                         const Approve& approve) const;
};

bool is_archive_name(std::string_view path);

}  // namespace scrutineer::io
