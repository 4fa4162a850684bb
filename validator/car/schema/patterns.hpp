#pragma once

#include <string_view>
#include <vector>

#include "core/name_map.hpp"
#include "core/text.hpp"

namespace scrutineer::schema {

/// Pointers under names and `like` patterns. An exact name wins; then the first pattern that matches.
template <typename T>
class Patterns {
 public:
  /// False if the pattern is there already. Its text must outlive this.
  bool add(std::string_view pattern, T value) {
    if (!exact_.emplace(pattern, value).second) return false;
    if (has_wildcard(pattern)) wild_.emplace_back(pattern, value);
    return true;
  }

  /// By the pattern's own text. T() when there is none.
  T get(std::string_view pattern) const { return find_or_null(exact_, pattern); }

  T match(std::string_view name) const {
    if (const T value = get(name)) return value;
    for (const auto& [pattern, value] : wild_) {
      const bool may_match = name.starts_with(pattern.front()) || pattern.front() == '*';
      if (may_match && like(name, pattern)) return value;
    }
    return T();
  }

 private:
  NameMap<T> exact_;
  std::vector<std::pair<std::string_view, T>> wild_;
};

}  // namespace scrutineer::schema
