#pragma once

#include <map>
#include <string>

#include "io/machine.hpp"

namespace scrutineer::testing {

/// A machine with an environment of its own, which keeps what it is asked to write.
struct FakeMachine : io::Machine {
  std::map<std::string, std::string> variables;
  mutable std::vector<io::ZipEntry> zipped;

  std::optional<std::string> environment(const std::string& name) const override {
    const auto found = variables.find(name);
    return found == variables.end() ? std::nullopt : std::optional(found->second);
  }

  void write_zip(const std::string& /*path*/, const std::vector<io::ZipEntry>& entries, bool /*in_utc*/,
                 const Approve& /*approve*/) const override {
    zipped = entries;
  }
};

}  // namespace scrutineer::testing
