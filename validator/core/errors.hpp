#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace scrutineer {

/// The run cannot be made: a bad flag, pack, setting or path. Ends in exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One file cannot be read. It becomes a finding, and the run goes on.
/// The message is a clause that can follow "car.kn5 cannot be read: ".
class ReadError : public std::runtime_error {
 public:
  explicit ReadError(const std::string& message, std::optional<uint64_t> at = std::nullopt)
      : std::runtime_error(message), offset(at) {}

  std::optional<uint64_t> offset;
};

}  // namespace scrutineer
