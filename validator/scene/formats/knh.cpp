#include "scene/formats/knh.hpp"

#include "asset/content.hpp"
#include "scene/formats/node_tree.hpp"

namespace scrutineer::formats {

Kn5 read_knh(io::Source& source) {
  io::ByteReader reader(source);
  if (reader.left() == 0) throw ReadError("it is empty", 0);
  // A pose has no signature, and zero bytes would read as one nameless node.
  constexpr size_t smallest_node = 72;
  refuse_stand_in(io::read_head(source, smallest_node));
  Kn5 pose;
  read_node_tree(reader, [&](int parent) {
    Kn5Node& node = pose.nodes.emplace_back();
    node.parent = parent;
    node.offset = reader.position();
    node.name = reader.name();
    node.local = reader.read<Matrix>();
    return reader.count(smallest_node, "child nodes");
  });
  pose.end_of_nodes = reader.position();
  pose.trailing_bytes = reader.left();
  return pose;
}

}  // namespace scrutineer::formats
