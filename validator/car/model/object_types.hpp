#pragma once

#include "asset/facts.hpp"
#include "car/model/car.hpp"

// The parts of the model that rules can see. car/facts gives each its fields.
namespace scrutineer::expr {

// clang-format off
template <> const ObjectType& object_type<model::Car>();
template <> const ObjectType& object_type<model::Script>();
template <> const ObjectType& object_type<model::Section>();
template <> const ObjectType& object_type<model::Key>();
template <> const ObjectType& object_type<model::Curve>();
template <> const ObjectType& object_type<model::Row>();
template <> const ObjectType& object_type<model::Scene>();
template <> const ObjectType& object_type<model::Node>();
template <> const ObjectType& object_type<model::Series>();
template <> const ObjectType& object_type<model::Material>();
template <> const ObjectType& object_type<model::Texture>();
template <> const ObjectType& object_type<model::Surface>();
template <> const ObjectType& object_type<model::Clip>();
template <> const ObjectType& object_type<model::Track>();
template <> const ObjectType& object_type<model::Skin>();
template <> const ObjectType& object_type<model::LauncherFile>();
template <> const ObjectType& object_type<model::LauncherValue>();
template <> const ObjectType& object_type<model::SoundLine>();
// clang-format on

}  // namespace scrutineer::expr
