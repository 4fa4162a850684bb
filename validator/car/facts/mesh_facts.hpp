#pragma once

#include "asset/facts.hpp"
#include "scene/model/scene.hpp"

namespace scrutineer::facts {

/// What was measured of a mesh while its model was read.
struct MeshShape {
  const model::Node* node = nullptr;
};

}  // namespace scrutineer::facts

namespace scrutineer::expr {

template <>
const ObjectType& object_type<facts::MeshShape>();

}  // namespace scrutineer::expr
