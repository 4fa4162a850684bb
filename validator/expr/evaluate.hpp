#pragma once

#include "expr/context.hpp"
#include "expr/syntax.hpp"

namespace scrutineer::expr {

/// Evaluates a checked expression. The context needs as many variables as its Scope has slots.
/// Throws OutOfSteps.
inline Value evaluate(const Step& step, Context& context) { return step.evaluator(step, context); }
inline Value evaluate(const Term& node, Context& context) { return evaluate(*node.step, context); }

/// The function that fits a checked term and its operands best.
Evaluator evaluator_of(const Term& node);

/// For a step that stands before one of the CommonTerms.
Value evaluate_common(const Step& step, Context& context);

/// For the forms that visit a list: any, all, count, first, last, min, max, sum, filter, map, distinct.
Evaluator loop_evaluator_of(Op op);

/// A template as a message: long values are cut, and absent or unknown ones are named as such.
std::string render(const Term& node, Context& context);

}  // namespace scrutineer::expr
