#pragma once

#include <string_view>

namespace scrutineer::csp {

/// No fewer than the steps that Lua's backtracking can take to try `pattern` at each place of `text`, or
/// with `only_at_start` at the first. Finding that out takes the product of the two lengths.
double pattern_cost(std::string_view text, std::string_view pattern, bool only_at_start);

}  // namespace scrutineer::csp
