#include "workspace/settings/parallel.hpp"

#include <atomic>

namespace scrutineer::workspace {

void for_each_index(size_t count, const Scope& scope, const std::function<void(size_t)>& work) {
  const Workers& workers = scope.workers;
  if (workers.progress) workers.progress(0, count);
  std::atomic<size_t> done = 0;
  scope.files.machine->for_each_index(count, workers.jobs, [&](size_t index) {
    work(index);
    if (workers.progress) workers.progress(++done, count);
  });
}

}  // namespace scrutineer::workspace
