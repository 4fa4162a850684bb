#pragma once

#include <string>

#include "core/errors.hpp"

namespace scrutineer::testing {

/// The message of the ReadError or UsageError that `action` throws, then " @offset" where it has one.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const ReadError& error) {
    return error.what() + (error.offset ? " @" + std::to_string(*error.offset) : "");
  } catch (const UsageError& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace scrutineer::testing
