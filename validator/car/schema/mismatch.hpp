#pragma once

#include "car/schema/schema.hpp"
#include "expr/binding.hpp"
#include "expr/lists.hpp"

namespace scrutineer::model {
struct Key;
struct Section;
}  // namespace scrutineer::model

namespace scrutineer::schema {

/// How a number stands to the ranges of its key.
struct Outlier {
  const Scale* scale = nullptr;
  /// Of a vector, the part that is farthest out.
  double number = 0;
  Distance distance;
  const model::Key* twin = nullptr;
  const Slip* slip = nullptr;
  /// The whole value with the slip undone.
  std::string meant;
};

/// What was measured where a car and a schema differ. A check's expressions know it as `found`, and decide
/// whether it is a fault and what to say.
struct Mismatch {
  /// The files, sections, keys or names that are absent.
  std::vector<std::string_view> names;
  std::string_view effect;
  const KeySchema* row = nullptr;
  std::optional<expr::Hint> hint;
  bool packed = false;

  // For a gap.
  std::vector<const model::Section*> lost;
  int missing_index = 0;

  // For a value.
  std::string_view rest;
  std::optional<double> read;
  size_t parts = 0;
  std::optional<size_t> bad_part;
  std::optional<Outlier> outlier;
  /// The key that this one must not exceed.
  const model::Key* bound = nullptr;
  /// The game does not read the key in this car.
  bool unused = false;

  // For a reference.
  std::string_view noun;
  size_t asked = 0;
  bool outside = false;
};

}  // namespace scrutineer::schema

template <>
const scrutineer::expr::ObjectType& scrutineer::expr::object_type<scrutineer::schema::Mismatch>();
template <>
const scrutineer::expr::ObjectType& scrutineer::expr::object_type<scrutineer::schema::Outlier>();
