#include "car/facts/numeral_facts.hpp"

namespace scrutineer::expr {

template <>
const ObjectType& object_type<formats::Numeral>() {
  using formats::Numeral;
  static const ObjectType type{
      .name = "numeral",
      .doc =
          "How a key's number is written. Where the game wants a whole number, it also stops at a point "
          "or an exponent.",
      .fields =
          {
              field("digits", "What the game reads, with its sign and exponent.",
                    [](const Numeral& numeral) { return numeral.digits; }),
              field("rest", "What follows that; empty if it is only blanks.",
                    [](const Numeral& numeral) { return numeral.rest; }),
              field("stop", "The first character of `rest`, at which the game stops.",
                    [](const Numeral& numeral) { return numeral.stop; }),
              field("runs_on", "The number goes on after it, as in 0,66 and 1 200, but not in 1 2nd gear.",
                    [](const Numeral& numeral) { return numeral.runs_on; }),
              field("with_point",
                    "The value with the decimal point that it lacks: 0.66 for 0,66, and 0.82 for 082. Absent "
                    "for 1,200, which may mean 1200.",
                    [](const Numeral& numeral) { return numeral.with_point; }),
          },
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
