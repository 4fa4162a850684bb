#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::csp {

/// CSP has OpenResty's LuaJIT. The plain one allows 60.
inline constexpr size_t most_upvalues = 120;

struct CrowdedFunction {
  int line = 0;
  size_t upvalues = 0;
};

/// The functions with more upvalues than CSP allows, from what check_syntax() compiled. One is left out if a
/// function inside it is listed, since that passes its upvalues on.
std::vector<CrowdedFunction> crowded_functions(std::string_view bytecode);

}  // namespace scrutineer::csp
