#include "csp/language/keys.hpp"

namespace scrutineer::csp {
namespace {

/// Parameters count from the inside out, and defaults from the outside in.
const Key* find_in_files(const Scope& scope, std::string_view name) {
  if (const Key* key = find_key(scope.parameters, name)) return key;
  if (const Key* key = scope.parent == nullptr ? nullptr : find_in_files(*scope.parent, name)) return key;
  if (const Key* key = find_key(scope.defaults, name)) return key;
  for (const Scope* fallback : scope.fallbacks) {
    if (const Key* key = find_in_files(*fallback, name)) return key;
  }
  return nullptr;
}

void add_names(const Keys& keys, std::vector<std::string_view>& names) {
  for (const auto& entry : keys) names.emplace_back(entry.first);
}

void add_names(const Scope& innermost, std::vector<std::string_view>& names) {
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->parent) {
    add_names(scope->arguments, names);
    add_names(scope->parameters, names);
    add_names(scope->defaults, names);
    if (scope->section != nullptr) add_names(*scope->section, names);
    for (const Scope* fallback : scope->fallbacks) add_names(*fallback, names);
  }
}

}  // namespace

const Key* Scope::find(std::string_view name) const {
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent) {
    if (const Key* key = scope->arguments.empty() ? nullptr : find_key(scope->arguments, name)) return key;
  }
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent) {
    if (const Key* key = scope->section == nullptr ? nullptr : find_key(*scope->section, name)) return key;
  }
  return find_in_files(*this, name);
}

size_t Scope::reach() const {
  size_t count = 0;
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent) {
    ++count;
    for (const Scope* fallback : scope->fallbacks) count += fallback->reach();
  }
  return count;
}

std::vector<std::string_view> Scope::names() const {
  std::vector<std::string_view> found;
  add_names(*this, found);
  return found;
}

}  // namespace scrutineer::csp
