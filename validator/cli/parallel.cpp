#include "cli/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <system_error>
#include <thread>

#include "cli/console.hpp"
#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::cli {

size_t jobs_of(const Arguments& arguments) {
  constexpr double most = 256;
  const std::optional<std::string> given = arguments.value("jobs");
  if (!given) return std::max(1U, std::thread::hardware_concurrency());
  const double jobs = parse_number(*given).value_or(0);
  if (jobs < 1 || jobs != std::floor(jobs)) {
    throw UsageError(formatted("--jobs must be a whole number from 1 up, not \"{}\".", *given));
  }
  return static_cast<size_t>(std::min(jobs, most));
}

void for_each_index(size_t count, size_t jobs, const std::function<void(size_t)>& work) {
  Progress progress(count);
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto take_turns = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
        progress.step();
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::thread> threads;
  threads.reserve(jobs);
  while (threads.size() + 1 < std::min(jobs, count)) {
    try {
      threads.emplace_back(take_turns);
    } catch (const std::system_error&) {
      break;  // The threads that the system did allow can do it all.
    }
  }
  take_turns();
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace scrutineer::cli
