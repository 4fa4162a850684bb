#pragma once

#include <cstddef>
#include <cstdint>

// For one config with all that it includes. docs/csp.md states them.
namespace scrutineer::csp::limits {

inline constexpr size_t statements = 200'000;  ///< In one file.
inline constexpr size_t sections = 20'000;
inline constexpr size_t items = 10'000;  ///< In one value.
inline constexpr size_t rounds = 20'000;
inline constexpr size_t includes = 1'000;
inline constexpr size_t depth = 64;  ///< Of includes, parents, mixins and generators together.
inline constexpr size_t work = 2'000'000;
/// Far above a real skin's. Only the work beyond it adds up over a car's configs, to `configs_of_work` times
/// `work`.
inline constexpr size_t usual_work = work / 10;
inline constexpr size_t configs_of_work = 10;
/// Once so many skins' configs have run into a limit, no further one is tried.
inline constexpr size_t stopped_skins = 3;

inline constexpr int64_t lua_steps = 20'000'000;
inline constexpr size_t lua_bytes = 32U << 20;
inline constexpr size_t lua_string_bytes = 1U << 20;
inline constexpr int lua_seconds = 3;

/// A longer script is generated or packed, and is not checked.
inline constexpr size_t script_bytes = 4U << 20;

}  // namespace scrutineer::csp::limits
