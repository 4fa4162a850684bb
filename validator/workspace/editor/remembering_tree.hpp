#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "io/file_system.hpp"
#include "io/tree.hpp"

namespace scrutineer::workspace {

/// Asks the disk each thing once, and keeps what was read from models. Unlike other trees, for one thread.
class RememberingTree : public io::Tree {
 public:
  explicit RememberingTree(const io::FileSystem& disk) : disk_(disk.tree), machine_(*disk.machine) {}

  std::vector<io::Entry> list(const std::string& folder) const override;
  std::unique_ptr<io::Source> open(const std::string& path) const override;
  Location locate(const std::string& path) const override { return disk_->locate(path); }
  io::Entry follow(const std::string& link) const override;

  /// Looks again at all that it was ever asked for, and forgets what has changed. True if anything had.
  /// `now` is a new tree of the same disk, so that a folder of many cars is listed once for all of them.
  bool forget_changed(const RememberingTree& now);

 private:
  struct File;
  class OpenFile;
  using Listing = std::variant<std::vector<io::Entry>, ReadError>;

  const Listing& look_into(const std::string& folder) const;
  std::shared_ptr<File> look_at(const std::string& path) const;

  std::shared_ptr<const io::Tree> disk_;
  const io::Machine& machine_;
  mutable std::map<std::string, Listing> listings_;
  mutable std::map<std::string, io::Entry> ends_;
  mutable std::map<std::string, std::shared_ptr<File>> files_;
};

}  // namespace scrutineer::workspace
