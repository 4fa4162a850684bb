#pragma once

#include "asset/file.hpp"
#include "asset/space.hpp"
#include "expr/binding.hpp"

namespace scrutineer::facts {

/// A stretch of a text file: somewhere to point, or something to replace.
struct Span {
  const model::File* file = nullptr;
  std::string_view text;
};

struct Rotation {
  formats::Matrix matrix;
};

template <typename T>
expr::Maybe<T> unknown_or(model::Cause cause, expr::Context& context, T value) {
  return {cause != nullptr ? expr::Unknown{cause} : expr::wrap(context, std::move(value))};
}

}  // namespace scrutineer::facts

namespace scrutineer::expr {

template <typename T>
struct Binding<model::Loaded<T>> {
  static Type type() { return Binding<T>::type(); }
  static Value wrap(Context& /*context*/, model::Loaded<T> loaded) {
    return loaded.value == nullptr && loaded.cause != nullptr ? Unknown{loaded.cause} : object(loaded.value);
  }
};

template <typename T>
struct Binding<model::Listing<T>> {
  static Type type() { return Binding<T>::type().list(); }
  static Value wrap(Context& context, const model::Listing<T>& listing) {
    return list_of(context, listing.items, listing.incomplete);
  }
};

// clang-format off
template <> const ObjectType& object_type<model::File>();
template <> const ObjectType& object_type<facts::Span>();
template <> const ObjectType& object_type<formats::Image>();
template <> const ObjectType& object_type<formats::Point>();
template <> const ObjectType& object_type<formats::Box>();
template <> const ObjectType& object_type<facts::Rotation>();
// clang-format on

}  // namespace scrutineer::expr
