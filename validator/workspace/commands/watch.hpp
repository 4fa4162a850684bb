#pragma once

#include <memory>

#include "workspace/commands/check.hpp"

namespace scrutineer::workspace {

/// A check that is repeated as files on disk change.
class Watch {
 public:
  explicit Watch(CheckRequest request);
  ~Watch();

  /// Reports on everything, checking only what is new or has changed. Empty when the changes concern nothing.
  /// `watch` is told each file and folder that matters, before it is read. Throws UsageError, after which it
  /// can be called again.
  std::optional<Report> report(const std::vector<std::string>& changed,
                               const std::function<void(const std::string&)>& watch);

 private:
  struct Memory;

  CheckRequest request_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace scrutineer::workspace
