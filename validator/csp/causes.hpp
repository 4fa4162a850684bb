#pragma once

// Why a part of a config or script is not checked.
namespace scrutineer::csp::causes {

inline constexpr char newer[] = "CSP includes or templates newer than Scrutineer's list (use --game)";
inline constexpr char run_time[] = "names that a CSP config or script makes as it runs";
inline constexpr char not_text[] = "a packed, encrypted or huge Lua script";
inline constexpr char too_many[] = "the limit on names compared";

}  // namespace scrutineer::csp::causes
