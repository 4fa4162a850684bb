#pragma once

#include <string_view>

struct lua_State;

namespace scrutineer::csp {

/// The error that `discard()` raises.
inline constexpr std::string_view discard_message = "discarded";

/// Gives a Sandbox's state the safe part of Lua's library, and the functions that CSP adds to it.
void open_library(lua_State* lua);

}  // namespace scrutineer::csp
