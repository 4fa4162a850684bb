#pragma once

#include <string>
#include <vector>

namespace scrutineer::model {

/// What the schema knows of CSP itself, as patterns for like().
struct PatchConventions {
  /// Includes that come with CSP, and add no names to a model.
  std::vector<std::string> shipped_includes;
  /// Keys that name a model to insert.
  std::vector<std::string> inserting_keys;
  /// Sections that make nodes or materials, under names that cannot be foreseen.
  std::vector<std::string> naming_sections;
};

}  // namespace scrutineer::model
