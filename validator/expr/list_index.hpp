#pragma once

#include <string>
#include <vector>

#include "core/name_map.hpp"
#include "expr/value.hpp"

namespace scrutineer::expr {

/// A list's items by name or by number, sorted out once it has been searched a few times.
struct List::Index {
  /// A shorter list is as quickly searched from end to end.
  static constexpr size_t fewest_items = 17;

  int searches = 0;
  bool is_built = false;
  NameMap<const Value*> names;
  std::vector<std::string> folded_names;
  std::vector<double> sorted_numbers;
};

}  // namespace scrutineer::expr
