#pragma once

#include <string_view>
#include <vector>

#include "csp/lua/tokens.hpp"
#include "csp/names/lookup.hpp"

namespace scrutineer::csp {

/// Records the script, with all that would make LuaJIT refuse it. False if it could not be read to its end.
bool compile_script(const model::File& file, std::string_view code, const std::vector<Token>& tokens,
                    Record& record);

}  // namespace scrutineer::csp
