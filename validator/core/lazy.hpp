#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace scrutineer {

/// A value that is made once, by the first thread to ask for it. Copies share it. It starts no thread.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  explicit Lazy(std::function<T()> make) : state_(std::make_shared<State>()) {
    state_->make = std::move(make);
  }

  const T& get() const {
    if (!state_->is_made.load(std::memory_order_acquire)) make_once();
    return *state_->value;
  }

 private:
  struct State {
    std::atomic<bool> is_made = false;
    std::optional<T> value;
    std::mutex making;
    std::function<T()> make;
  };

  // Not std::call_once, which some C libraries leave locked after an exception.
  void make_once() const {
    const std::lock_guard lock(state_->making);
    if (state_->value) return;
    state_->value.emplace(state_->make());
    state_->make = nullptr;
    state_->is_made.store(true, std::memory_order_release);
  }

  std::shared_ptr<State> state_;
};

}  // namespace scrutineer
