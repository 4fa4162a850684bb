#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "asset/file.hpp"
#include "scene/formats/kn5.hpp"
#include "scene/model/surface.hpp"

namespace scrutineer::model {

class Scene;
struct Node;

struct Texture {
  const Scene* scene = nullptr;
  const formats::Kn5Texture* read = nullptr;
};

struct Material {
  const Scene* scene = nullptr;
  const formats::Kn5Material* read = nullptr;
  std::vector<const Node*> meshes;
};

struct Node {
  const Scene* scene = nullptr;
  const formats::Kn5Node* read = nullptr;
  const formats::Kn5Mesh* mesh = nullptr;
  const Material* material = nullptr;  ///< Null also where the index is out of range.
  const Node* parent = nullptr;
  /// Nodes lie parent first, so all that is below this one follows it directly.
  std::span<const Node> descendants;
  uint64_t triangles = 0;  ///< With the descendants'.
  formats::Matrix world;
  /// The highest node that is switched off, of this one and those above it.
  const Node* hidden_by = nullptr;

  const std::string& name() const { return read->name; }
  std::string_view kind() const;
  std::string path() const;
  std::vector<const Node*> children() const;
  /// Around this node's meshes and its descendants', in the car's space.
  formats::Box bounds() const;
};

/// Meshes whose names differ only in their trailing number.
struct Series {
  std::string_view prefix;
  std::vector<const Node*> members;  ///< By number.
};

/// The node tree of a KN5 model or a driver pose, with world transforms and links.
class Scene {
 public:
  Scene(const File& source, formats::Kn5 contents, std::optional<int> lod_index = std::nullopt);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const std::vector<Series>& series() const;
  /// It was read with Geometry::keep.
  bool has_geometry() const;
  /// Reads the file again where the geometry was not kept.
  const Surface& surface() const;

  const File& file;
  const formats::Kn5 read;
  std::vector<Node> nodes;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  /// Its place in lods.ini.
  const std::optional<int> lod;
  /// Protected, with or without the footer that says so: its shapes are not those that the player sees.
  const bool scrambled;

 private:
  mutable std::optional<std::vector<Series>> series_;
  mutable std::optional<Surface> surface_;
};

/// Empty when the file cannot be read.
std::optional<formats::Kn5> read_with_geometry(const File& file);

/// In the car's space; those with a bad index or a non-finite corner are left out.
std::vector<Triangle> world_triangles(const Scene& scene);

}  // namespace scrutineer::model
