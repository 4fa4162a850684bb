#include "scene/model/scene.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "asset/numbered_name.hpp"

namespace scrutineer::model {
namespace {

/// Protection leaves about half of the triangles of every mesh facing the wrong way. No exporter does that.
bool is_wound_at_random(const formats::Kn5& model) {
  constexpr size_t fewest_meshes = 3;
  uint64_t all = 0;
  uint64_t backward = 0;
  size_t mixed_meshes = 0;
  for (const formats::Kn5Mesh& mesh : model.meshes) {
    const uint64_t triangles = mesh.index_count / 3;
    const uint64_t own = mesh.backward_triangles;
    all += triangles;
    backward += own;
    if (own * 5 > triangles && own * 5 < triangles * 4) ++mixed_meshes;
  }
  return mixed_meshes >= fewest_meshes && backward * 100 >= all * 35 && backward * 100 <= all * 65;
}

}  // namespace

std::string_view Node::kind() const {
  using Kind = formats::Kn5Node::Kind;
  return read->kind == Kind::null ? "null" : read->kind == Kind::mesh ? "mesh" : "skinned mesh";
}

std::string Node::path() const {
  std::vector<const Node*> line;
  // The root is only the name of the source file.
  for (const Node* node = this; node->parent != nullptr || node == this; node = node->parent) {
    line.push_back(node);
    if (node->parent == nullptr) break;
  }
  std::string path;
  for (auto node = line.rbegin(); node != line.rend(); ++node) {
    path.append(node == line.rbegin() ? "" : "/").append((*node)->name(), 0, 256);
  }
  return path;
}

std::vector<const Node*> Node::children() const {
  std::vector<const Node*> found;
  for (size_t i = 0; i < descendants.size(); i += 1 + descendants[i].descendants.size()) {
    found.push_back(&descendants[i]);
  }
  return found;
}

formats::Box Node::bounds() const {
  formats::Box box;
  for (const Node& node : std::span(this, descendants.size() + 1)) {
    if (node.mesh != nullptr) box.add(node.mesh->bounds.moved(node.world));
  }
  return box;
}

Scene::Scene(const File& source, formats::Kn5 contents, std::optional<int> lod_index)
    : file(source),
      read(std::move(contents)),
      lod(lod_index),
      scrambled(read.is_protected || is_wound_at_random(read)) {
  for (const formats::Kn5Texture& texture : read.textures) textures.push_back({this, &texture});
  for (const formats::Kn5Material& material : read.materials) materials.push_back({this, &material, {}});
  nodes.reserve(read.nodes.size());
  for (const formats::Kn5Node& stored : read.nodes) {
    Node& node = nodes.emplace_back(Node{.scene = this, .read = &stored, .world = stored.local});
    if (stored.parent >= 0) {
      node.parent = &nodes[stored.parent];
      node.world = stored.local * node.parent->world;
      node.hidden_by = node.parent->hidden_by;
    }
    const bool is_on = stored.active && (stored.mesh < 0 || read.meshes[stored.mesh].visible);
    if (node.hidden_by == nullptr && !is_on) node.hidden_by = &node;
    if (stored.mesh < 0) continue;
    node.mesh = &read.meshes[stored.mesh];
    node.triangles = node.mesh->index_count / 3;
    if (node.mesh->material < materials.size()) {
      materials[node.mesh->material].meshes.push_back(&node);
      node.material = &materials[node.mesh->material];
    }
  }
  for (size_t i = nodes.size() - 1; i > 0; --i) {
    Node& parent = nodes[nodes[i].read->parent];
    parent.triangles += nodes[i].triangles;
    parent.descendants = {&parent + 1, parent.descendants.size() + 1 + nodes[i].descendants.size()};
  }
}

const std::vector<Series>& Scene::series() const {
  if (series_) return *series_;
  std::map<std::string_view, std::multimap<double, const Node*>> groups;
  for (const Node& node : nodes) {
    if (node.mesh == nullptr) continue;
    if (const NumberedName name = split_index(node.name()); name.index)
      groups[name.prefix].emplace(*name.index, &node);
  }
  series_.emplace();
  for (const auto& [prefix, members] : groups) {
    Series& series = series_->emplace_back(Series{.prefix = prefix});
    for (const auto& member : members) series.members.push_back(member.second);
  }
  return *series_;
}

bool Scene::has_geometry() const {
  return std::ranges::all_of(
      read.meshes, [](const formats::Kn5Mesh& mesh) { return mesh.indices.size() == mesh.index_count; });
}

const Surface& Scene::surface() const {
  if (surface_) return *surface_;
  if (has_geometry()) return surface_.emplace(measure_surface(world_triangles(*this)));
  std::optional<formats::Kn5> whole = read_with_geometry(file);
  return surface_.emplace(whole ? measure_surface(world_triangles(Scene(file, std::move(*whole))))
                                : Surface());
}

std::optional<formats::Kn5> read_with_geometry(const File& file) {
  return file.read([](io::Source& bytes) { return formats::read_kn5(bytes, formats::Geometry::keep); });
}

std::vector<Triangle> world_triangles(const Scene& scene) {
  std::vector<Triangle> triangles;
  for (const Node& node : scene.nodes) {
    if (node.mesh == nullptr) continue;
    const formats::Kn5Mesh& mesh = *node.mesh;
    for (size_t first = 0; first + 3 <= mesh.indices.size(); first += 3) {
      Triangle triangle{};
      bool sound = true;
      for (size_t corner = 0; corner < 3 && sound; ++corner) {
        const size_t index = mesh.indices[first + corner];
        if (index < mesh.positions.size()) triangle[corner] = mesh.positions[index] * node.world;
        sound = index < mesh.positions.size() && std::isfinite(formats::length(triangle[corner]));
      }
      if (sound) triangles.push_back(triangle);
    }
  }
  return triangles;
}

}  // namespace scrutineer::model
