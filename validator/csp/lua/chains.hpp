#pragma once

#include <vector>

#include "csp/lua/tokens.hpp"

namespace scrutineer::csp {

/// Chains of `elseif`, `and` and `or`. Lua's compiler goes through all of a chain for each link that it adds.
struct LongChains {
  /// Words that can give way to `end if` or `==` with no change to what is good syntax, so that no chain is
  /// long.
  std::vector<const Token*> cuts;
  /// The first `if` whose branches are certainly further apart than LuaJIT can jump.
  const Token* too_long = nullptr;
};

LongChains find_long_chains(const std::vector<Token>& tokens);

}  // namespace scrutineer::csp
