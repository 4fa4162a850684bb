#pragma once

#include <string>
#include <string_view>

#include "core/errors.hpp"
#include "io/source.hpp"

namespace scrutineer::testing {

/// The message of the ReadError that the action throws, or "no error".
template <typename Action>
std::string read_error(Action action) {
  try {
    action();
  } catch (const ReadError& error) {
    return error.what();
  }
  return "no error";
}

/// The same for a UsageError too, and with " @offset" where the error has one.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const ReadError& error) {
    return error.what() + (error.offset ? " @" + std::to_string(*error.offset) : "");
  } catch (const UsageError& error) {
    return error.what();
  }
  return "no error";
}

/// What a reader of sources makes of these bytes.
template <typename Read, typename... Options>
auto read_bytes(Read reader, std::string_view bytes, Options... options) {
  io::MemorySource source(bytes);
  return reader(source, options...);
}

}  // namespace scrutineer::testing
