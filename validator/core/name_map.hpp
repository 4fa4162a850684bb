#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace scrutineer {

/// Names are short, and std::hash takes longer over one than the rest of a look-up does.
struct NameHash {
  size_t operator()(std::string_view name) const {
    uint32_t word = 0;
    auto hash = static_cast<uint32_t>(name.size());
    if (name.size() < sizeof word) {
      for (const char c : name) hash = hash * 31 + static_cast<unsigned char>(c);
      return hash;
    }
    const auto mix = [&](size_t at) {
      std::memcpy(&word, name.data() + at, sizeof word);
      hash = (hash ^ word) * 0x9E3779B1U;
      hash ^= hash >> 15;
    };
    for (size_t at = 0; at + sizeof word < name.size(); at += sizeof word) mix(at);
    mix(name.size() - sizeof word);
    return hash;
  }
};

/// For the look-ups of files, sections and keys that a check mostly consists of. The names must outlive it.
template <typename Pointer>
using NameMap = tsl::robin_map<std::string_view, Pointer, NameHash>;

template <typename Pointer>
Pointer find_or_null(const NameMap<Pointer>& map, std::string_view name) {
  const auto found = map.find(name);
  return found == map.end() ? nullptr : found->second;
}

}  // namespace scrutineer
