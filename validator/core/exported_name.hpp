#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace scrutineer {

/// What became of a node or material on its way through Blender and ksEditor.
struct Renaming {
  /// Of the first name that it now has.
  size_t index = 0;
  /// It has just that one.
  bool sole = true;
  /// Says which program did what, and gives the names.
  std::string sentence;
};

/// Blender numbers a copy as NAME.001, and ksEditor splits an object into NAME_SUB0, NAME_SUB1 and so on.
/// Finds `lost` among the names with such an ending gained, or with its own gone. Empty if it is there.
std::optional<Renaming> renaming_of(std::string_view lost, std::span<const std::string_view> names);

}  // namespace scrutineer
