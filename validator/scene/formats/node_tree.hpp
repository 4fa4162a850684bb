#pragma once

#include <cstdint>
#include <vector>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/limits.hpp"
#include "io/byte_reader.hpp"

namespace scrutineer::formats {

inline constexpr int no_parent = -1;

/// Reads a tree that is stored parent first, without recursion and within the limits.
/// `read_node(parent_index)` reads one node and returns how many children it has.
template <typename ReadNode>
void read_node_tree(const io::ByteReader& reader, ReadNode read_node) {
  struct Open {
    int index;
    uint32_t children_left;
  };
  std::vector<Open> open{{no_parent, 1}};
  for (int count = 0; !open.empty();) {
    if (open.back().children_left-- == 0) {
      open.pop_back();
      continue;
    }
    if (open.size() > limits::node_depth) {
      throw ReadError(formatted("its nodes are nested past the limit of {} levels", limits::node_depth),
                      reader.position());
    }
    if (count == static_cast<int>(limits::nodes)) {
      throw ReadError(formatted("it has more than the limit of {} nodes", limits::nodes), reader.position());
    }
    const uint32_t children = read_node(open.back().index);
    open.push_back({count++, children});
  }
}

}  // namespace scrutineer::formats
