#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "csp/conventions.hpp"

namespace scrutineer::csp {

/// What one item of a list selects among meshes, nodes or materials. Its views point into the item.
struct Filter {
  enum class Kind { name, property, negation, all, any, either };

  Kind kind = Kind::name;
  std::string_view property;
  /// A name or a property's value, in which `?` is any text. Empty for a value in braces.
  std::string_view pattern;
  /// The letter of NAME@A.
  char lod = 0;
  /// Of an operator; or the filter that `parent` and `child` take.
  std::vector<Filter> parts;
};

struct ParsedFilter {
  Filter filter;
  /// Why the text is no filter, as a clause.
  std::string_view flaw;
};

/// Any word before a colon that is not among `properties` is part of a name.
ParsedFilter parse_filter(std::string_view text, const Patterns& properties);

}  // namespace scrutineer::csp
