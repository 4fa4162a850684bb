#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <utility>

#include "csp/language/expansion.hpp"
#include "csp/language/reference.hpp"

namespace scrutineer::csp {

/// Which variables the car's own files asked for in vain, and what was probably meant.
class VariableLog {
 public:
  void found(const Key& variable) { used_.insert(variable.origin.text.data()); }
  bool was_used(const Key& variable) const { return used_.contains(variable.origin.text.data()); }
  const std::unordered_set<const char*>& used() const { return used_; }
  /// Returns how many names it compared.
  size_t missed(const Reference& reference, const Item& item, const Scope& scope);
  /// The variable that a failed expression lacked, if any.
  const Problem* missed_in(const Item& expression) const;

  /// Adds a problem for each `$Name` that is left in the value, and each `${Name}` that left a hole in it.
  /// A template whose text is not at hand might have set any name, so with `unexpanded` only a near-miss
  /// counts.
  void add_unset(const Key& key, bool unexpanded, std::vector<Problem>& problems) const;

 private:
  struct Miss {
    Problem problem;
    Origin meant_at;
    bool leaves_hole = false;
  };

  /// A parameter that nothing has used is more likely the slip than the template that asks for it.
  Problem blame(const Miss& miss) const;

  std::map<std::pair<const Statement*, std::string>, Miss> misses_;
  std::unordered_set<const char*> used_;
};

}  // namespace scrutineer::csp
