#pragma once

#include <cstring>
#include <string>

#include "scene/sketch/writers.hpp"

// Makes models that are too large to build as a sketch, by adding bytes to one that is written already.
namespace scrutineer::testing {

/// A node and those below it, as they lie in a KN5.
inline std::string node_records(sketch::Node node) {
  constexpr size_t before_root = 22;  // The header of version 6, and two empty tables.
  return sketch::write_kn5({.root = std::move(node)}).substr(before_root);
}

inline formats::Kn5 read_model(std::string_view kn5) {
  io::MemorySource source(kn5);
  return formats::read_kn5(source);
}

/// `records` holds `count` further children for the root.
inline std::string with_children(std::string kn5, uint32_t count, std::string_view records) {
  const formats::Kn5Node root = read_model(kn5).nodes.front();
  char* field = kn5.data() + root.offset + 2 * sizeof count + root.name.size();
  uint32_t children = 0;
  std::memcpy(&children, field, sizeof children);
  children += count;
  std::memcpy(field, &children, sizeof children);
  return std::move(kn5.append(records));
}

}  // namespace scrutineer::testing
