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
    if (size_ < most_few) {
      few_[size_++] = item;
    } else {
      add_to_many(item);
    }
  }

  /// Adds an item, or the items of a list. Absent adds nothing, and unknown makes the list incomplete.
  void append(Value value, Context& context);

  std::span<const Value> items() const { return {size_ > most_few ? many_.data() : few_.data(), size_}; }

  /// Hands the items over to the context.
  Value keep(Context& context);

 private:
  static constexpr size_t most_few = Pile::largest_piece / sizeof(Value);

  void add_to_many(Value item);

  size_t size_ = 0;
  std::vector<Value> many_;
  union {
    std::array<Value, most_few> few_;
  };
};

}  // namespace scrutineer::expr
