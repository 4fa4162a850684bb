#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "csp/language/source.hpp"

namespace scrutineer::csp {

struct Key {
  Value value;
  /// Of its name.
  Origin origin;
  /// The templates and mixins that have set it, and so may set it again.
  std::vector<const void*> setters;
};

using Keys = std::map<std::string, Key, std::less<>>;

inline const Key* find_key(const Keys& keys, std::string_view name) {
  const auto found = keys.find(name);
  return found == keys.end() ? nullptr : &found->second;
}

/// The variables in force at one place. Each scope adds to its parent.
struct Scope {
  const Scope* parent = nullptr;
  /// The keys of the section that is being built.
  const Keys* section = nullptr;
  Keys arguments;
  /// Of an include.
  Keys parameters;
  Keys defaults;
  /// The scopes of the files that first named the templates in use.
  std::vector<const Scope*> fallbacks;

  /// It is a file's or an include's, and lives as long as the expansion.
  bool lasting = false;

  const Key* find(std::string_view name) const;
  /// How many scopes a search may have to visit.
  size_t reach() const;
  std::vector<std::string_view> names() const;
};

}  // namespace scrutineer::csp
