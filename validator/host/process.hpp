#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scrutineer::host {

struct ProcessResult {
  /// 128 plus the signal's number, when a signal ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// A running program with pipes to its input and output. Calls block, and are for one thread at a time.
class Child {
 public:
  /// Starts a program from PATH without a shell. Null when it cannot be started.
  /// `unset` are variables of the environment that it is not to get.
  static std::unique_ptr<Child> start(const std::vector<std::string>& command,
                                      const std::vector<std::string>& unset = {});

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Closes the pipes, and waits for the program to end.
  ~Child();

  /// False when the program no longer reads.
  bool write(std::string_view bytes);

  /// The output up to the next `end`, without it. Empty when the output ends first.
  std::optional<std::string> read_line(char end = '\n');

  /// Fewer than `count` bytes only when the output ends.
  std::string read(size_t count);

  /// Sends the last input, and waits for the program to end. `out` is what has not been read. Call it once.
  ProcessResult finish(std::string_view input = {});

 private:
  struct State;

  explicit Child(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Runs a program to its end. Empty when it cannot be started.
std::optional<ProcessResult> run_process(const std::vector<std::string>& command,
                                         std::string_view input = {});

int64_t parent_process_id();

}  // namespace scrutineer::host
