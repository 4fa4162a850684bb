#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace scrutineer::cli {

/// To standard output, each line made safe for a terminal and for a CI runner.
void print(std::string_view text);
/// The same to standard error.
void print_aside(std::string_view text);
/// As print(), but a pipe or file gets tabs, line ends and any encoding unchanged, as a patch needs them.
void print_verbatim(std::string_view text);
void print_error(std::string_view message);

/// Whether standard output may be coloured.
bool wants_colour();

/// A count on standard error, shown only on a terminal and once a run has become long. Thread-safe.
class Progress {
 public:
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void step();

 private:
  const size_t total_;
  const bool on_terminal_;
  std::mutex mutex_;
  size_t done_ = 0;
  size_t shown_width_ = 0;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace scrutineer::cli
