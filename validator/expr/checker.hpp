#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expr/syntax.hpp"

namespace scrutineer::expr {

class CommonTerms;

struct Declaration {
  std::string name;
  Type type;
};

/// The names that an expression can use. A variable's place here is its slot in Context::variables.
struct Scope {
  std::vector<Declaration> variables;
  /// The variable whose fields need no prefix.
  size_t subject = 0;
  /// The variable whose functions need no prefix.
  size_t target = 0;
  std::span<const Declaration> params;
  /// Of two with one name, the later counts.
  std::span<const std::shared_ptr<const Table>> tables;
  /// A user's definitions win over fields and functions, and the built-in ones lose to them. So no later
  /// release can change what a name in a user's pack means.
  std::span<const NamedDefinition> own_definitions;
  std::span<const NamedDefinition> built_in_definitions;
  /// Null for a user's expressions, since what is kept of common terms is outside the bound on a rule's
  /// memory.
  CommonTerms* common_terms = nullptr;

  // What the expressions checked so far have used.
  size_t slots = 0;
  int deepest_call = 0;
  std::vector<std::string> used_params;
};

/// Resolves names and types, and converts the result to `wanted` if that is given. Throws Error.
Term check(Term node, Scope& scope, std::optional<Type> wanted = std::nullopt);

}  // namespace scrutineer::expr
