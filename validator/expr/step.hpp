#pragma once

#include <cstdint>
#include <span>

#include "core/lazy.hpp"
#include "expr/type.hpp"

namespace scrutineer::expr {

struct Definition;
struct Step;
struct Term;

using Evaluator = Value (*)(const Step& step, Context& context);

/// What evaluation needs of a term. The steps of an expression lie together, and those of all rules fit a
/// processor's cache, which their terms do not.
struct Step {
  Evaluator evaluator = nullptr;
  /// The evaluator knows which.
  union {
    double number = 0;
    const char* text;
    const Field* field;
    const List* list;
    const Definition* definition;
    const Lazy<Term>* deferred;
  };
  const Step* operands = nullptr;
  uint32_t operand_count = 0;
  /// As in a Term; or a text's length, or a common term's number.
  uint32_t slot = 0;

  std::span<const Step> all_operands() const { return {operands, operand_count}; }
};

}  // namespace scrutineer::expr
