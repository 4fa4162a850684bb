#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "asset/image.hpp"
#include "asset/space.hpp"
#include "io/source.hpp"

namespace scrutineer::formats {

inline constexpr std::string_view kn5_magic = "sc6969";

struct Kn5Texture {
  std::string name;
  uint64_t offset = 0;
  uint32_t size = 0;
  Image image;
  uint64_t image_offset = 0;
};

struct Kn5Property {
  std::string name;
  std::array<float, 10> values{};  ///< A scalar, then vectors of 2, 3 and 4.
};

struct Kn5Sampler {
  std::string name;
  std::string texture;
};

struct Kn5Material {
  std::string name;
  std::string shader;
  uint64_t offset = 0;
  std::vector<Kn5Property> properties;
  std::vector<Kn5Sampler> samplers;
  uint8_t blend_mode = 0;  ///< 0 opaque, 1 alpha blend, 2 alpha to coverage.
  bool alpha_tested = false;
  uint32_t depth_mode = 0;  ///< 0 normal, 1 no write, 2 off.
};

/// How a mesh's area lies in its own space. Unlike its vertices, that does not depend on where it has detail.
struct Spread {
  double area = 0;
  Point centre{};
  std::array<Point, 3> covariance{};
};

/// The height of all that is shown above the car's centre line, every 5 cm from the tail to the nose.
struct TopLine {
  static constexpr float step = 0.05F;
  static constexpr size_t steps = 512;
  static constexpr float first_z = -step * steps / 2;
  /// Minus infinity where there is nothing.
  std::vector<float> heights = std::vector<float>(steps, -Box::far_away);
};

/// Measured while the vertices stream by.
struct Kn5Mesh {
  uint32_t vertex_count = 0;
  uint32_t index_count = 0;
  uint32_t highest_index = 0;
  uint32_t non_finite_vertices = 0;
  uint32_t unusable_normals = 0;  ///< Not a number, or of no length.
  uint32_t non_finite_uvs = 0;
  uint32_t backward_triangles = 0;  ///< Wound against the normals of their corners.
  uint32_t unweighted_vertices = 0;
  uint32_t stray_bone_vertices = 0;  ///< Weighted to a bone that the mesh does not list.
  uint32_t material = 0;
  bool visible = true;
  bool casts_shadows = true;
  bool transparent = false;
  uint64_t geometry_offset = 0;  ///< Where bones, vertices and indices lie in the file.
  uint64_t geometry_bytes = 0;
  Box bounds;     ///< In the mesh's own space.
  Box uv_bounds;  ///< U and V as X and Y.
  /// Each edge has a twin that runs the other way between the very same points.
  bool closed = false;
  double volume = 0;  ///< Negative when the faces point inward. It means something only for a closed mesh.
  Spread spread;
  std::vector<std::string> bones;
  std::vector<Point> positions;   ///< Only with Geometry::keep.
  std::vector<uint16_t> indices;  ///< Likewise.
};

struct Kn5Node {
  enum class Kind { null, mesh, skinned };
  Kind kind = Kind::null;
  bool active = true;
  int parent = -1;
  int mesh = -1;  ///< Into Kn5::meshes.
  uint64_t offset = 0;
  std::string name;
  Matrix local;
};

struct Kn5 {
  uint32_t version = 0;
  uint32_t dlc_id = 0;
  /// Custom Shaders Patch protection: names are real, vertices and textures are not.
  bool is_protected = false;
  uint64_t end_of_nodes = 0;
  uint64_t trailing_bytes = 0;
  std::vector<Kn5Texture> textures;
  std::vector<Kn5Material> materials;
  std::vector<Kn5Node> nodes;  ///< Parents before children; never empty.
  std::vector<Kn5Mesh> meshes;
  TopLine top_line;
};

enum class Geometry { measure, keep };

/// Throws ReadError. Of a texture, only the header is fetched.
Kn5 read_kn5(io::Source& source, Geometry geometry = Geometry::measure);

}  // namespace scrutineer::formats
