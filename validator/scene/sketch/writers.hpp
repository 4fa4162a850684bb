#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "asset/sketch/image_writers.hpp"
#include "scene/formats/kn5.hpp"

// The game's binary formats, written from plain structs. Nothing is checked: a faulty struct gives a faulty
// file, which is what examples and tests want.
namespace scrutineer::sketch {

struct Vertex {
  formats::Point position{};
  formats::Point normal{0, 1, 0};
  std::array<float, 2> uv{};
  formats::Point tangent{1, 0, 0};
  std::array<float, 4> weights{1, 0, 0, 0};  ///< Written for a skinned mesh only, like `bones`.
  std::array<float, 4> bones{0, -1, -1, -1};
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint16_t> indices;
  uint32_t material = 0;
  bool visible = true;
  std::vector<std::string> bones;
  bool casts_shadows = true;
};

struct Node {
  using Kind = formats::Kn5Node::Kind;

  Kind kind = Kind::null;
  std::string name;
  bool active = true;
  formats::Matrix local;  ///< Of a null.
  Mesh mesh;              ///< Of the other kinds.
  std::vector<Node> children;
};

struct Texture {
  std::string name;
  std::string bytes;
};

struct Material {
  std::string name;
  std::string shader;
  std::vector<formats::Kn5Property> properties;
  std::vector<formats::Kn5Sampler> samplers;
  uint8_t blend_mode = 0;
  uint32_t depth_mode = 0;
};

struct Model {
  uint32_t version = 6;
  uint32_t dlc_id = 0;  ///< Written in version 6 only.
  std::vector<Texture> textures;
  std::vector<Material> materials;
  Node root;
};

std::string write_kn5(const Model& model);

/// Appends the footer by which a Custom Shaders Patch protection is known. Nothing is scrambled.
std::string with_protection_footer(std::string kn5);

/// A driver pose. Of each node, only the name, the transform and the children are written.
std::string write_knh(const Node& root);

struct Frame {
  std::array<float, 4> rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
  formats::Point translation{};
  formats::Point scale{1, 1, 1};
};

struct Track {
  std::string name;
  std::vector<Frame> frames;
};

struct Clip {
  uint32_t version = 2;  ///< Version 1 stores each frame as a matrix.
  std::vector<Track> tracks;
};

std::string write_ksanim(const Clip& clip);

formats::Matrix to_matrix(const Frame& frame);

}  // namespace scrutineer::sketch
