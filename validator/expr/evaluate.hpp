#pragma once

#include "expr/context.hpp"
#include "expr/syntax.hpp"

namespace scrutineer::expr {

/// Evaluates a checked expression. The context needs as many variables as its Scope has slots.
/// Throws OutOfSteps.
Value evaluate(const Term& node, Context& context);

/// The forms that visit a list: any, all, count, first, last, min, max, sum, filter, map, distinct.
Value evaluate_loop(const Term& node, Context& context);

/// A template as a message: long values are cut, and absent or unknown ones are named as such.
std::string render(const Term& node, Context& context);

}  // namespace scrutineer::expr
