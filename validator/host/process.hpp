#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/process.hpp"

namespace scrutineer::host {

using io::ProcessResult;

class Child : public io::Process {
 public:
  /// Starts a program from PATH without a shell. Null when it cannot be started.
  /// `unset` are variables of the environment that it is not to get.
  static std::unique_ptr<Child> start(const std::vector<std::string>& command,
                                      const std::vector<std::string>& unset = {});

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() override;

  bool write(std::string_view bytes) override;
  std::optional<std::string> read_line() override;
  std::string read(size_t count) override;
  ProcessResult finish(std::string_view input) override;

 private:
  struct Pipe;
  struct State;

  explicit Child(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Runs a program to its end. Empty when it cannot be started.
std::optional<ProcessResult> run_process(const std::vector<std::string>& command,
                                         std::string_view input = {});

int64_t parent_process_id();

}  // namespace scrutineer::host
