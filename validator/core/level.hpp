#pragma once

#include <optional>
#include <string_view>

namespace scrutineer {

enum class Level { note, warning, error };

constexpr std::string_view level_name(Level level) {
  return level == Level::error ? "error" : level == Level::warning ? "warning" : "note";
}

constexpr std::optional<Level> parse_level(std::string_view name) {
  for (const Level level : {Level::note, Level::warning, Level::error}) {
    if (name == level_name(level)) return level;
  }
  return std::nullopt;
}

}  // namespace scrutineer
