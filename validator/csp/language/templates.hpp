#pragma once

#include <map>
#include <string>
#include <vector>

#include "csp/language/expansion.hpp"

namespace scrutineer::csp {

/// A template or a mixin.
struct Template {
  std::string name;
  /// Of the file that first named it.
  const Scope* scope = nullptr;
  /// Where that was.
  Origin origin;
  std::vector<const Statement*> lines;
  std::vector<const Template*> parents;
  bool early = false;
  /// It has a header of its own, or a row in the catalogue, and was not just named as a parent.
  bool defined = false;
  const Standard* standard = nullptr;
  /// Only its row is at hand.
  bool unexpanded = false;
};

/// Those that a config has defined so far.
class Templates {
 public:
  using ByName = std::map<std::string, Template, std::less<>>;

  /// `names` is what follows `TEMPLATE:` or `MIXIN:` in the header.
  std::vector<Template*> open(const Statement& header, std::string_view names, bool is_mixin,
                              const Scope& scope);
  /// Defines what the catalogue lists for a file that is not at hand.
  void add_unexpanded(const Standard& file, const Scope& scope);

  const Template* find_template(std::string_view name) const { return find(templates, name); }
  const Template* find_mixin(std::string_view name) const { return find(mixins, name); }

  ByName templates;
  ByName mixins;

 private:
  static const Template* find(const ByName& among, std::string_view name);
};

/// Adds the template and then its parents, depth first. Throws Stop.
void add_with_parents(const Template& first, std::vector<const Template*>& order, const Origin& used_at);

}  // namespace scrutineer::csp
