#pragma once

#include <variant>

#include "car/facts/types.hpp"
#include "car/physics/chassis.hpp"
#include "car/physics/figure.hpp"

namespace scrutineer::facts {

/// Two sets of facts about one car, each worked out only when it is asked for.
struct Specs {
  const model::Car* car = nullptr;
};

struct Physics {
  const model::Car* car = nullptr;
};

const physics::Axle& axle_of(const model::Car& car, expr::Context& context, physics::Axle::End end);

}  // namespace scrutineer::facts

namespace scrutineer::expr {

/// To a rule a figure is a number. Its keys go on the trail, so a finding about one of them covers whatever
/// follows from it.
template <>
struct Binding<physics::Figure> {
  static Type type() { return number_type; }
  static Value wrap(Context& context, const physics::Figure& figure) {
    constexpr size_t steps_for_a_key = 20;
    context.spend(figure.keys().size() * steps_for_a_key);
    if (context.is_tracing) {
      for (const model::Key* key : figure.keys()) context.trail.push_back(object(key));
    }
    if (figure.cause() != nullptr) return Unknown{figure.cause()};
    return figure.value() ? Value(figure.value_or(0)) : Absent{};
  }
};

// clang-format off
template <> const ObjectType& object_type<facts::Specs>();
template <> const ObjectType& object_type<facts::Physics>();
// clang-format on

}  // namespace scrutineer::expr
