#pragma once

#include <array>
#include <vector>

#include "expr/context.hpp"

namespace scrutineer::expr {

/// Gathers the items of a list. Most lists are short, and those take no memory from the heap.
class ListBuilder {
 public:
  ListBuilder() {}  // NOLINT: the room for items stays unwritten.

  /// As in a List.
  const char* incomplete = nullptr;
  const List* wider = nullptr;

  void add(Value item) {
    if (size_ < inline_capacity) {
      inline_[size_++] = item;
    } else {
      spill(item);
    }
  }

  /// Adds an item, or the items of a list. Absent adds nothing, and unknown makes the list incomplete.
  void append(Value value, Context& context);

  std::span<const Value> items() const {
    return {size_ > inline_capacity ? spilled_.data() : inline_.data(), size_};
  }

  /// Hands the items over to the context.
  Value keep(Context& context);

 private:
  static constexpr size_t inline_capacity = Arena::largest_allocation / sizeof(Value);

  void spill(Value item);

  size_t size_ = 0;
  std::vector<Value> spilled_;
  union {
    std::array<Value, inline_capacity> inline_;
  };
};

}  // namespace scrutineer::expr
