#pragma once

#include <tsl/robin_map.h>

#include <string_view>

namespace scrutineer {

/// For the look-ups of files, sections and keys that a check mostly consists of. The names must outlive it.
template <typename Pointer>
using NameMap = tsl::robin_map<std::string_view, Pointer>;

template <typename Pointer>
Pointer find_or_null(const NameMap<Pointer>& map, std::string_view name) {
  const auto found = map.find(name);
  return found == map.end() ? nullptr : found->second;
}

}  // namespace scrutineer
