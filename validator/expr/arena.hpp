#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

namespace scrutineer::expr {

/// Values that are freed together, latest first. Most are a few bytes, and cost no allocation here.
class Arena {
 public:
  struct Mark {
    size_t used = 0;
    size_t owned = 0;
  };

  static constexpr size_t largest_allocation = 768;

  template <typename T>
  T& keep(T value) {
    if constexpr (sizeof(T) > largest_allocation) {
      return own(new T(std::move(value)), [](void* kept) { delete static_cast<T*>(kept); });
    } else if constexpr (std::is_trivially_destructible_v<T>) {
      return *new (allocate(sizeof(T))) T(std::move(value));
    } else {
      return own(new (allocate(sizeof(T))) T(std::move(value)),
                 [](void* kept) { static_cast<T*>(kept)->~T(); });
    }
  }

  /// Room for at most largest_allocation bytes.
  char* allocate(size_t size) {
    size = (size / alignof(Block) + 1) * alignof(Block);
    if (size >= sizeof(Block) - used_ % sizeof(Block) || blocks_.empty()) move_to_next_block();
    char* start = blocks_[used_ / sizeof(Block)]->bytes.data() + used_ % sizeof(Block);
    used_ += size;
    return start;
  }

  Mark mark() const { return {used_, owned_.size()}; }

  void release(const Mark& mark) {
    used_ = mark.used;
    while (owned_.size() > mark.owned) owned_.pop_back();
  }

 private:
  struct alignas(std::max_align_t) Block {
    std::array<char, 16384> bytes;
  };

  using Owned = std::unique_ptr<void, void (*)(void*)>;

  [[gnu::noinline]] void move_to_next_block() {
    if (!blocks_.empty()) used_ += sizeof(Block) - used_ % sizeof(Block);
    if (used_ / sizeof(Block) == blocks_.size()) blocks_.push_back(std::make_unique_for_overwrite<Block>());
  }

  template <typename T>
  T& own(T* kept, Owned::deleter_type destroy) {
    owned_.push_back(Owned(kept, destroy));
    return *kept;
  }

  std::vector<std::unique_ptr<Block>> blocks_;
  size_t used_ = 0;
  std::vector<Owned> owned_;  ///< After the blocks, so that it is destroyed before them.
};

}  // namespace scrutineer::expr
