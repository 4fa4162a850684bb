#pragma once

#include <string>
#include <vector>

#include "scene/sketch/writers.hpp"

// Small pieces of KN5 models, for tests that need exact control of them.
namespace scrutineer::testing {

inline sketch::Node null_node(std::string name, std::vector<sketch::Node> children = {},
                              formats::Point at = {}) {
  return {.name = std::move(name),
          .local = sketch::to_matrix({.translation = at}),
          .children = std::move(children)};
}

/// One triangle, from the origin to (1, 2, 3).
inline sketch::Node triangle_node(std::string name) {
  return {.kind = sketch::Node::Kind::mesh,
          .name = std::move(name),
          .mesh = {.vertices = {{{0, 0, 0}}, {{1, 2, 0}}, {{0, 2, 3}}}, .indices = {0, 1, 2}}};
}

/// With one material, "paint", and its texture, "paint.dds".
inline sketch::Model model_of(std::vector<sketch::Node> nodes) {
  return {.textures = {{"paint.dds", sketch::write_dds(8, 4)}},
          .materials = {{"paint", "ksPerPixel", {{"ksDiffuse", {0.5F}}}, {{"txDiffuse", "paint.dds"}}}},
          .root = null_node("FBX: car.fbx", std::move(nodes))};
}

}  // namespace scrutineer::testing
