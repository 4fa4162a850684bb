#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "csp/language/source.hpp"

namespace scrutineer::csp {

/// `$Name`, or `${Name:…}` with the parts that say what is wanted of the variable.
struct Reference {
  enum class Mode { plain, count, length, exists, vec2, vec3, vec4, x, y, z, w, number, boolean, text };

  /// Empty where the braces hold no name.
  std::string_view name;
  bool braced = false;
  /// It has no parts.
  bool simple = true;
  bool required = false;
  Mode mode = Mode::plain;
  /// From 0, the end excluded; from the list's end where negative.
  int from = 0;
  int to = 1'000'000;
  std::optional<std::string_view> fallback;

  /// What it gives for a variable.
  struct Selection {
    Value items;
    bool missing = false;
    bool drops_key = false;
    bool is_fallback = false;
  };

  /// `variable` is null where it is not set.
  Selection select(const Value* variable) const;
  std::string as_lua(const Selection& selection) const;
};

/// A reference within the text of an item.
struct FoundReference {
  Reference reference;
  size_t begin = 0;
  size_t end = 0;
};

/// The one that is substituted next. Its views point into the item.
std::optional<FoundReference> find_reference(const Item& item);

}  // namespace scrutineer::csp
