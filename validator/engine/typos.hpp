#pragma once

#include "engine/compiled.hpp"

// A misspelt literal type-checks, matches nothing and would pass for ever.
namespace scrutineer::engine {

/// Reads `own_names` and `[choices]`, and gives each rule of a user's pack its `typo`, if it has one.
void find_typos(std::span<const Toml> packs, Compiled& compiled);

/// The rule's expressions, each after those whose variables it uses.
std::vector<const expr::Term*> terms_of(const Rule& rule);

/// A field's use held against literal texts: `kind == "mesh"`, `name in ["A", "B"]`, `"A" in keys.name`.
struct Comparison {
  const expr::Term* field = nullptr;
  std::vector<std::string_view> literals;
  bool are_patterns = false;
};
std::optional<Comparison> comparison_in(const expr::Term& node);

}  // namespace scrutineer::engine
