#pragma once

#include <fmt/core.h>

#include <string>

namespace scrutineer {

std::string formatted_from(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with fmt's body compiled once: Debian has no static fmt, and the binary links statically.
template <typename... Arguments>
std::string formatted(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return formatted_from(pattern, fmt::make_format_args(arguments...));
}

}  // namespace scrutineer
