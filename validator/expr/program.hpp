#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "expr/syntax.hpp"

namespace scrutineer::expr {

/// Numbers the terms that depend on nothing but the target, such as `sections("tyres.ini", "*")`, so that
/// each is evaluated once for a target, however many rules and subjects ask for it. Safe to share.
class CommonTerms {
 public:
  /// The same for the same form.
  uint32_t number_of(const std::string& form);

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, uint32_t> numbers_;
};

/// Makes the steps of a checked expression. `target` is the slot of its target, and `common` may be null.
void assemble(Term& whole, size_t target, CommonTerms* common);

/// Stands for a checked expression of that type, which is made only when it is first evaluated.
Term deferred_term(Lazy<Term> checked, Type type);

}  // namespace scrutineer::expr
