#include "scene/sketch/writers.hpp"

#include <algorithm>

#include "asset/sketch/byte_writer.hpp"
#include "scene/formats/ksanim.hpp"

namespace scrutineer::sketch {
namespace {

void write_material(ByteWriter& out, const Material& material, uint32_t version) {
  out.sized(material.name);
  out.sized(material.shader);
  constexpr bool alpha_tested = false;
  out.put(material.blend_mode, alpha_tested);
  if (version >= 5) out.put(material.depth_mode);
  out.word(material.properties.size());
  for (const formats::Kn5Property& property : material.properties) {
    out.sized(property.name);
    out.put(property.values);
  }
  out.word(material.samplers.size());
  for (size_t slot = 0; slot < material.samplers.size(); ++slot) {
    out.sized(material.samplers[slot].name);
    out.word(slot);
    out.sized(material.samplers[slot].texture);
  }
}

void write_mesh(ByteWriter& out, const Mesh& mesh, bool skinned) {
  constexpr bool transparent = false;
  out.put(mesh.casts_shadows, mesh.visible, transparent);
  if (skinned) {
    out.word(mesh.bones.size());
    for (const std::string& bone : mesh.bones) {
      out.sized(bone);
      out.put(formats::Matrix{});
    }
  }
  out.word(mesh.vertices.size());
  double radius = 0;
  for (const Vertex& vertex : mesh.vertices) {
    out.put(vertex.position, vertex.normal, vertex.uv, vertex.tangent);
    if (skinned) out.put(vertex.weights, vertex.bones);
    radius = std::max(radius, formats::length(vertex.position));
  }
  out.word(mesh.indices.size());
  for (const uint16_t index : mesh.indices) out.put(index);
  out.put(mesh.material);
  out.zeros(12);  // The layer, and the distances at which the mesh comes and goes.
  constexpr bool renderable = true;
  if (!skinned) out.put(formats::Point{}, static_cast<float>(radius), renderable);
}

void write_node(ByteWriter& out, const Node& node) {
  out.word(static_cast<size_t>(node.kind) + 1);
  out.sized(node.name);
  out.word(node.children.size());
  out.put(node.active);
  if (node.kind == Node::Kind::null) {
    out.put(node.local);
  } else {
    write_mesh(out, node.mesh, node.kind == Node::Kind::skinned);
  }
  for (const Node& child : node.children) write_node(out, child);
}

void write_bone(ByteWriter& out, const Node& node) {
  out.sized(node.name);
  out.put(node.local);
  out.word(node.children.size());
  for (const Node& child : node.children) write_bone(out, child);
}

}  // namespace

std::string write_kn5(const Model& model) {
  ByteWriter out{"sc6969"};
  out.put(model.version);
  if (model.version == 6) out.put(model.dlc_id);
  out.word(model.textures.size());
  for (const Texture& texture : model.textures) {
    constexpr uint32_t slot_in_use = 1;
    out.put(slot_in_use);
    out.sized(texture.name);
    out.sized(texture.bytes);
  }
  out.word(model.materials.size());
  for (const Material& material : model.materials) write_material(out, material, model.version);
  write_node(out, model.root);
  return std::move(out.bytes);
}

std::string with_protection_footer(std::string kn5) {
  const size_t end_of_nodes = kn5.size();
  ByteWriter out{std::move(kn5)};
  out.sized("__AC_SHADERS_PATCH_KN5ENC_v1__");
  out.word(end_of_nodes);
  out.word(1);
  return std::move(out.bytes);
}

std::string write_knh(const Node& root) {
  ByteWriter out;
  write_bone(out, root);
  return std::move(out.bytes);
}

formats::Matrix to_matrix(const Frame& frame) {
  return formats::frame_matrix(frame.rotation, frame.translation, frame.scale);
}

std::string write_ksanim(const Clip& clip) {
  ByteWriter out;
  out.put(clip.version);
  out.word(clip.tracks.size());
  for (const Track& track : clip.tracks) {
    out.sized(track.name);
    out.word(track.frames.size());
    for (const Frame& frame : track.frames) {
      clip.version == 1 ? out.put(to_matrix(frame)) : out.put(frame.rotation, frame.translation, frame.scale);
    }
  }
  return std::move(out.bytes);
}

}  // namespace scrutineer::sketch
