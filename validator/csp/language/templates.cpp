#include "csp/language/templates.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

Template& named(Templates::ByName& among, std::string_view name, const Scope& scope, const Origin& origin) {
  const auto [entry, is_new] = among.try_emplace(std::string(name));
  if (is_new) entry->second = {.name = entry->first, .scope = &scope, .origin = origin};
  return entry->second;
}

bool is_word(std::string_view word, std::string_view keyword) {
  return word == keyword || word == lower(keyword);
}

void add_below(const Template& next, std::vector<const Template*>& path, std::vector<const Template*>& order,
               const Origin& used_at) {
  constexpr size_t most = 1'000;
  if (std::ranges::find(path, &next) != path.end())
    throw Stop{{.kind = ProblemKind::recursion, .origin = used_at, .name = next.name, .noun = "template"}};
  if (path.size() >= limits::depth) stop_at_limit(used_at, limits::depth, "parents above each other");
  if (order.size() >= most) stop_at_limit(used_at, most, "templates for one section");
  order.push_back(&next);
  path.push_back(&next);
  for (const Template* parent : next.parents) add_below(*parent, path, order, used_at);
  path.pop_back();
}

}  // namespace

std::vector<Template*> Templates::open(const Statement& header, std::string_view names, bool is_mixin,
                                       const Scope& scope) {
  ByName& among = is_mixin ? mixins : templates;
  std::vector<std::string_view> words;
  for (const std::string_view piece : split(names, ',')) {
    for (const std::string_view word : split_words(piece)) words.push_back(word);
  }
  const bool early = words.size() > 1 && is_word(words.back(), "EARLYRESOLVE");
  if (early) words.pop_back();
  std::vector<Template*> opened;
  bool names_parents = false;
  for (const std::string_view word : words) {
    if (!opened.empty() && is_word(word, "EXTENDS")) {
      names_parents = true;
      continue;
    }
    Template& found = named(among, word, scope, {&header, word});
    if (names_parents) {
      opened.back()->parents.push_back(&found);
      continue;
    }
    found.defined = true;
    found.early = found.early || early;
    if (header.source->in_game) found.standard = find_standard(is_mixin ? "mixin" : "template", word);
    opened.push_back(&found);
  }
  return opened;
}

void Templates::add_unexpanded(const Standard& file, const Scope& scope) {
  for (const Standard& row : catalogue()) {
    if ((row.kind != "template" && row.kind != "mixin") ||
        (row.file != file.file && std::ranges::find(file.includes, row.file) == file.includes.end()))
      continue;
    Template& added = named(row.kind == "mixin" ? mixins : templates, row.name, scope, {});
    if (added.standard != nullptr) continue;
    added.standard = &row;
    added.defined = added.unexpanded = true;
  }
}

const Template* Templates::find(const ByName& among, std::string_view name) {
  const auto found = among.find(name);
  return found == among.end() ? nullptr : &found->second;
}

void add_with_parents(const Template& first, std::vector<const Template*>& order, const Origin& used_at) {
  std::vector<const Template*> path;
  add_below(first, path, order, used_at);
}

}  // namespace scrutineer::csp
