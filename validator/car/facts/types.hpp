#pragma once

#include "car/model/object_types.hpp"
#include "car/schema/binding.hpp"

namespace scrutineer::facts {

/// What the schemas make of the car that the context is about. Empty for a car that another target names.
inline const schema::Binding& binding_of(const expr::Context& context) {
  static const schema::Binding unbound;
  return context.annotations != nullptr ? *static_cast<const schema::Binding*>(context.annotations) : unbound;
}

/// Works something out once for an object that lasts as long as the context. Many rules ask for the same
/// figures.
template <typename Self, typename Compute>
const auto& once(const Self& self, expr::Context& context, Compute /*compute*/) {
  static const expr::Field slot{
      .name = "",
      .doc = "",
      .get = [](const void* of, expr::Context& keeper, const expr::Value* /*arguments*/) -> expr::Value {
        return expr::Object{&keeper.keep(Compute{}(*static_cast<const Self*>(of))), nullptr};
      }};
  return *static_cast<const decltype(Compute{}(self))*>(
      expr::as<expr::Object>(context.cached(slot, &self)).self);
}

/// The models that lods.ini lists, each once.
model::Listing<model::Scene> lods(const model::Car& car);

}  // namespace scrutineer::facts
