#include "car/schema/mismatch.hpp"

#include <algorithm>
#include <cmath>

#include "car/model/object_types.hpp"

namespace scrutineer::expr {

using schema::KeySchema;
using schema::Mismatch;
using schema::Outlier;
using Text = std::string_view;

namespace {

const KeySchema& row_of(const Mismatch& found) {
  static const KeySchema none;
  return found.row != nullptr ? *found.row : none;
}

std::vector<std::string> ends_of(const schema::Interval& interval) {
  return {schema::plain_number(interval.low), schema::plain_number(interval.high)};
}

}  // namespace

template <>
const ObjectType& object_type<Outlier>() {
  static const ObjectType type{
      .name = "oddity",
      .doc = "How a number stands to the ranges of its key.",
      .fields =
          {
              field("number", "The number; of a vector, the part that is farthest out.",
                    [](const Outlier& outlier) { return outlier.number; }),
              field("impossible", "It is outside the row's `possible`.",
                    [](const Outlier& outlier) { return !outlier.scale->is_possible(outlier.number); }),
              field("limit", "Then: the end of `possible` that it passes.",
                    [](const Outlier& outlier) -> std::optional<std::string> {
                      if (!outlier.scale->possible || outlier.scale->is_possible(outlier.number))
                        return std::nullopt;
                      return schema::plain_number(std::clamp(outlier.scale->judged(outlier.number),
                                                             outlier.scale->possible->low,
                                                             outlier.scale->possible->high));
                    }),
              field("either_sign", "Only its size is judged.",
                    [](const Outlier& outlier) { return outlier.scale->either_sign; }),
              field("usual", "The ends of the usual range, as they are written; none if that is not known.",
                    [](const Outlier& outlier) {
                      return outlier.scale->usual.empty() ? std::vector<std::string>()
                                                          : ends_of(outlier.distance.nearest);
                    }),
              field("cars", "How many cars that range rests on; 0 when a pack states it.",
                    [](const Outlier& outlier) { return outlier.scale->cars; }),
              field("zero_is_usual", "Working cars also have 0.",
                    [](const Outlier& outlier) {
                      return std::any_of(outlier.scale->usual.begin(), outlier.scale->usual.end(),
                                         [](const schema::Interval& part) { return part.holds(0); });
                    }),
              field("wrong_sign", "No usual value has its sign.",
                    [](const Outlier& outlier) { return std::isinf(outlier.distance.factor); }),
              field("beyond", "Otherwise: how many times larger or smaller it is than the usual range's end.",
                    [](const Outlier& outlier) {
                      return std::isinf(outlier.distance.factor) ? std::nullopt
                                                                 : std::optional(outlier.distance.factor);
                    }),
              field("larger", "It is too large in size, not too small.",
                    [](const Outlier& outlier) { return outlier.distance.larger; }),
              field("twin", "The same key on another axle or compound, if that is usual and ten times apart.",
                    [](const Outlier& outlier) { return outlier.twin; }),
              field("slip", "What the likeliest `[slip]` says.",
                    [](const Outlier& outlier) {
                      return outlier.meant.empty() ? std::nullopt : std::optional<Text>(outlier.slip->says);
                    }),
              field("wrong_unit", "That slip is one of the key's unit or name.",
                    [](const Outlier& outlier) {
                      return !outlier.meant.empty() && outlier.slip->is_of_a_unit();
                    }),
              field("meant", "The whole value with that slip undone.",
                    [](const Outlier& outlier) {
                      return outlier.meant.empty() ? std::nullopt : std::optional<Text>(outlier.meant);
                    }),
          },
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Mismatch>() {
  static const ObjectType type{
      .name = "mismatch",
      .doc = "`found` in a `[check]`: how the car differs from a schema.",
      .fields =
          {
              field("name", "The file, section, key or name that is absent; of several, the first.",
                    [](const Mismatch& found) { return found.names.empty() ? Text() : found.names[0]; }),
              field("names", "All of them.", [](const Mismatch& found) { return found.names; }),
              field("effect", "The schema's sentence on what the player will notice; may be empty.",
                    [](const Mismatch& found) { return found.effect; }),
              field("hint", "A sentence on what was probably meant; may be empty.",
                    [](const Mismatch& found) { return found.hint ? Text(found.hint->sentence) : Text(); }),
              field("near_miss", "Something of nearly that name is there.",
                    [](const Mismatch& found) {
                      return found.hint && found.hint->reason == Hint::Reason::misspelling;
                    }),
              field("packed", "The data is that of data.acd.",
                    [](const Mismatch& found) { return found.packed; }),
              field("lost", "For a gap: the sections after it.",
                    [](const Mismatch& found) { return found.lost; }),
              field("index", "For a gap: the number that is missing.",
                    [](const Mismatch& found) { return found.missing_index; }),
              field("rest", "For a number: what follows the part that the game reads.",
                    [](const Mismatch& found) { return found.rest; }),
              field("read", "For a number: what the game reads.",
                    [](const Mismatch& found) { return found.read; }),
              field("oddity", "For a number with a range: how it stands to that.",
                    [](const Mismatch& found) { return found.outlier ? &*found.outlier : nullptr; }),
              field("bound", "The key that the row's `not_above` names.",
                    [](const Mismatch& found) { return found.bound; }),
              field("unused", "The row's `when` is false, so the game does not read the key in this car.",
                    [](const Mismatch& found) { return found.unused; }),
              field("integer", "The row's type is `integer`.",
                    [](const Mismatch& found) { return row_of(found).type == KeySchema::Type::integer; }),
              field("four_parts", "The row's type is `vector4`.",
                    [](const Mismatch& found) { return row_of(found).type == KeySchema::Type::vector4; }),
              field("means", "The row's `means`.",
                    [](const Mismatch& found) { return Text(row_of(found).means); }),
              field("unit", "The row's `unit`.",
                    [](const Mismatch& found) { return Text(row_of(found).unit); }),
              field("stand_in", "The row's `default`.",
                    [](const Mismatch& found) { return row_of(found).default_value; }),
              field("parts", "For a vector: how many parts it has.",
                    [](const Mismatch& found) { return found.parts; }),
              field("bad_part", "For a vector: the first part that is read and is no number, from 1.",
                    [](const Mismatch& found) { return found.bad_part; }),
              field("min", "The row's `min`.", [](const Mismatch& found) { return row_of(found).min; }),
              field("max", "The row's `max`.", [](const Mismatch& found) { return row_of(found).max; }),
              field("above", "The row's `above`.", [](const Mismatch& found) { return row_of(found).above; }),
              field("below", "The row's `below`.", [](const Mismatch& found) { return row_of(found).below; }),
              field("nonzero", "The row's `nonzero`.",
                    [](const Mismatch& found) { return row_of(found).nonzero; }),
              field("one_of", "The row's `one_of`.",
                    [](const Mismatch& found) { return row_of(found).one_of; }),
              field("noun", "For a reference: what it should name.",
                    [](const Mismatch& found) { return found.noun; }),
              field("asked", "For a reference: how many names the key asks for.",
                    [](const Mismatch& found) { return found.asked; }),
              field("outside", "For a reference: its path leaves the car.",
                    [](const Mismatch& found) { return found.outside; }),
          },
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
