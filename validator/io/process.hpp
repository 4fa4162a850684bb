#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scrutineer::io {

struct ProcessResult {
  /// 128 plus the signal's number, when a signal ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// A running program with pipes to its input and output. Calls block, and are for one thread at a time.
class Process {
 public:
  /// Closes the pipes, and waits for the program to end.
  virtual ~Process() = default;

  /// False when the program no longer reads.
  virtual bool write(std::string_view bytes) = 0;
  /// The output up to the next line feed, without it. Empty when the output ends first.
  virtual std::optional<std::string> read_line() = 0;
  /// Fewer than `count` bytes only when the output ends.
  virtual std::string read(size_t count) = 0;
  /// Sends the last input, and waits for the program to end. `out` is what has not been read. Call it once.
  virtual ProcessResult finish(std::string_view input) = 0;
};

}  // namespace scrutineer::io
