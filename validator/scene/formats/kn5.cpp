#include "scene/formats/kn5.hpp"

#include <algorithm>

#include "io/remembered.hpp"
#include "scene/formats/kn5_vertices.hpp"
#include "scene/formats/node_tree.hpp"

namespace scrutineer::formats {
namespace {

bool has_protection_footer(io::Source& source) {
  constexpr std::string_view marker = "__AC_SHADERS_PATCH_KN5ENC_v1__";
  std::string footer(marker.size() + 8, '\0');
  if (source.size() < footer.size()) return false;
  source.read(source.size() - footer.size(), footer);
  return footer.starts_with(marker);
}

class Kn5Reader {
 public:
  Kn5Reader(io::Source& source, Geometry geometry) : reader_(source), meshes_(reader_, geometry) {}

  Kn5 read() && {
    read_header();
    for (uint32_t left = reader_.count(4, "textures"); left > 0; --left) read_texture();
    for (uint32_t left = record_count(18, "materials"); left > 0; --left) read_material();
    read_node_tree(reader_, [this](int parent) { return read_node(parent); });
    model_.end_of_nodes = reader_.position();
    model_.trailing_bytes = reader_.left();
    return std::move(model_);
  }

 private:
  struct Placed {
    int node = 0;
    bool shown = true;
    Matrix world = {};
  };

  /// A record takes far more memory than its smallest form on disk, so the file's size is no bound.
  uint32_t record_count(size_t smallest, std::string_view what) {
    const uint32_t count = reader_.count(smallest, what);
    check_record_count(count, what);
    return count;
  }

  void check_record_count(size_t count, std::string_view what) const {
    if (count > limits::nodes) {
      throw ReadError(formatted("it has more than the limit of {} {}", limits::nodes, what),
                      reader_.position());
    }
  }

  void read_header() {
    if (reader_.left() == 0) throw ReadError("it is empty", 0);
    const std::string_view magic = reader_.bytes(std::min<uint64_t>(kn5_magic.size(), reader_.left()));
    if (magic == "Kaydar") throw ReadError("it is an FBX file, not a KN5 exported from the editor", 0);
    if (magic != kn5_magic) throw ReadError("it does not begin as a KN5 model", 0);
    model_.version = reader_.read<uint32_t>();
    if (model_.version < 4 || model_.version > 6) {
      throw ReadError(formatted("its KN5 version is {}, not 4, 5 or 6", model_.version), 6);
    }
    if (model_.version == 6) model_.dlc_id = reader_.read<uint32_t>();
  }

  void read_texture() {
    Kn5Texture texture{.offset = reader_.position()};
    if (reader_.read<uint32_t>() == 0) return;  // An empty slot is that one word.
    texture.name = reader_.name();
    texture.size = reader_.count(1, "bytes of a texture");
    texture.image_offset = reader_.position();
    const size_t head = std::min<size_t>(texture.size, image_header_bytes);
    texture.image = read_image(reader_.bytes(head), texture.size);
    reader_.skip(texture.size - head);
    model_.textures.push_back(std::move(texture));
    check_record_count(model_.textures.size(), "textures");
  }

  void read_material() {
    Kn5Material& material = model_.materials.emplace_back();
    material.offset = reader_.position();
    material.name = reader_.name();
    material.shader = reader_.name();
    material.blend_mode = reader_.read<uint8_t>();
    material.alpha_tested = reader_.read<uint8_t>() != 0;
    if (model_.version >= 5) material.depth_mode = reader_.read<uint32_t>();
    material.properties.resize(record_count(44, "shader properties"));
    for (Kn5Property& property : material.properties) {
      property.name = reader_.name();
      property.values = reader_.read<decltype(property.values)>();
    }
    material.samplers.resize(record_count(12, "samplers"));
    for (Kn5Sampler& sampler : material.samplers) {
      sampler.name = reader_.name();
      reader_.skip(4);
      sampler.texture = reader_.name();
    }
  }

  uint32_t read_node(int parent) {
    Kn5Node& node = model_.nodes.emplace_back();
    node.parent = parent;
    node.offset = reader_.position();
    const auto node_class = reader_.read<uint32_t>();
    if (node_class < 1 || node_class > 3) {
      throw ReadError(formatted("a node has the unknown class {}", node_class), node.offset);
    }
    node.kind = static_cast<Kn5Node::Kind>(node_class - 1);
    node.name = reader_.name();
    const uint32_t children = reader_.count(13, "child nodes");
    node.active = reader_.read<uint8_t>() != 0;
    if (node.kind == Kn5Node::Kind::null) node.local = reader_.read<Matrix>();
    while (line_.back().node != parent) line_.pop_back();
    line_.push_back({static_cast<int>(model_.nodes.size() - 1), node.active && line_.back().shown,
                     node.local * line_.back().world});
    if (node.kind != Kn5Node::Kind::null) {
      node.mesh = static_cast<int>(model_.meshes.size());
      read_mesh(model_.meshes.emplace_back(), node.kind == Kn5Node::Kind::skinned);
    }
    return children;
  }

  void read_mesh(Kn5Mesh& mesh, bool skinned) {
    const std::string_view flags = reader_.bytes(3);
    mesh.casts_shadows = flags[0] != 0;
    mesh.visible = flags[1] != 0;
    mesh.transparent = flags[2] != 0;
    mesh.geometry_offset = reader_.position();
    if (skinned) mesh.bones.resize(record_count(68, "bones"));
    for (std::string& bone : mesh.bones) {
      bone = reader_.name();
      reader_.skip(sizeof(Matrix));
    }
    const Placed& placed = line_.back();
    meshes_.read(mesh, skinned, placed.world, placed.shown && mesh.visible ? &model_.top_line : nullptr);
    mesh.geometry_bytes = reader_.position() - mesh.geometry_offset;
    mesh.material = reader_.read<uint32_t>();
    reader_.skip(skinned ? 12 : 28);
    if (!skinned && reader_.read<uint8_t>() == 0) mesh.visible = false;
  }

  io::ByteReader reader_;
  MeshReader meshes_;
  std::vector<Placed> line_{{.node = no_parent}};  ///< From above the root down to the last node read.
  Kn5 model_;
};

}  // namespace

Kn5 read_kn5(io::Source& source, Geometry geometry) {
  return io::remembered(source, geometry == Geometry::keep ? "model with geometry" : "model", [&] {
    Kn5 model = Kn5Reader(source, geometry).read();
    model.is_protected = model.trailing_bytes > 0 && has_protection_footer(source);
    return model;
  });
}

}  // namespace scrutineer::formats
