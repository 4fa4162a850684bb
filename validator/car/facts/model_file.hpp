#pragma once

#include <string>

#include "scene/model/scene.hpp"

// What the facts of nodes and of materials both need to know of a model's file.
namespace scrutineer::expr {

/// Only the protection that leaves a footer also replaces the textures.
inline model::Cause encrypted(const model::Scene& scene) {
  return scene.read.is_protected ? model::causes::protected_model : nullptr;
}

inline Location place_in(const model::Scene& scene, uint64_t offset, std::string node_path = "") {
  Location location = scene.file.location();
  location.offset = offset;
  location.node = std::move(node_path);
  return location;
}

}  // namespace scrutineer::expr
