#include <algorithm>

#include "car/model/object_types.hpp"
#include "car/schema/checks.hpp"
#include "core/path.hpp"
#include "csp/language/as_written.hpp"
#include "engine/rule_runner.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::schema {
namespace {

using expr::is;
using expr::Value;

/// In a Shaders Patch list, `?` is any text. Variables, selectors and negations are not followed.
Value find_pattern(const expr::List& list, std::string_view item, expr::Context& context) {
  const Value exact = expr::find_named(list, item, context);
  if (expr::is_present(exact)) return exact;
  if (item.find_first_of("${}:!&|^") != std::string_view::npos)
    return expr::Unknown{model::causes::patch_include};
  const std::string pattern = lower(replace_all(item, "?", "*"));
  context.spend(list.items.size() * 4);
  const auto found = std::find_if(list.items.begin(), list.items.end(), [&](const Value& named) {
    return like(lower(expr::name_of(named)), pattern);
  });
  return found != list.items.end() ? *found : exact;
}

}  // namespace

Value References::among(size_t reference) {
  std::optional<Value>& list = lists_[reference];
  if (!list) list = expr::evaluate(*schemas_.checks[reference].among, ledger_.context);
  return *list;
}

Value References::resolve(const KeySchema& row, std::string_view name) {
  if (schemas_.checks[row.reference].is_path) {
    const std::optional<std::string> path = confined_path(name);
    if (!path) return expr::Absent{};
    name = ledger_.context.keep(*path);
  }
  const Value list = among(row.reference);
  if (!is<const expr::List*>(list)) return is<expr::Unknown>(list) ? list : Value(true);
  const expr::List& named = *expr::as<const expr::List*>(list);
  return row.type == KeySchema::Type::patterns ? find_pattern(named, name, ledger_.context)
                                               : expr::find_named(named, name, ledger_.context);
}

void References::check(const BoundKey& bound) {
  const KeySchema& row = *bound.schema;
  const std::string_view value = bound.key->value();
  const size_t entry = row.unresolved->entry;
  if (!ledger_.is_on(entry) || (row.type == KeySchema::Type::table && formats::is_inline_table(value)))
    return;
  if (row.type == KeySchema::Type::table && car_.data.find(value) != nullptr) return;

  expr::Context& context = ledger_.context;
  std::vector<std::pair<std::string_view, Value>> unresolved;
  bool unknown = false;
  size_t asked = 0;
  const auto look_up = [&](std::string_view written) {
    if (std::any_of(row.placeholders.begin(), row.placeholders.end(),
                    [&](const std::string& pattern) { return like(written, pattern); }))
      return;
    ++asked;
    const Value name = row.as ? expr::evaluate(*row.as, context) : Value(written);
    const Value found =
        is<std::string_view>(name) ? resolve(row, expr::as<std::string_view>(name)) : Value(true);
    if (is<expr::Absent>(found)) unresolved.emplace_back(expr::as<std::string_view>(name), found);
    unknown = is<expr::Unknown>(found);
    if (unknown) ledger_.skip(entry, expr::as<expr::Unknown>(found).cause);
  };
  context.trail.clear();
  context.variables[engine::subject_slot] = {expr::object(bound.key->section)};
  if (row.items || row.as) context.variables[value_slot] = {expr::object(bound.key)};
  if (row.type == KeySchema::Type::patterns) {
    for (const std::string_view item : csp::written_items(value)) look_up(item);
  } else if (!row.items) {
    look_up(value);
  } else if (const Value list = expr::evaluate(*row.items, context); expr::is_present(list)) {
    // A bound that is itself at fault, such as a misspelt START_INDEX, has been reported.
    if (ledger_.cause_among(std::vector(context.trail))) return ledger_.skip(entry, engine::already_reported);
    const expr::Items items(list);
    for (size_t i = 0; i < items.size() && unresolved.size() <= most_counted_failures && !unknown; ++i) {
      context.spend(1);
      context.variables[row.item_slot] = {items[i]};
      look_up(value);
    }
  }
  if (!unresolved.empty()) submit(bound, unresolved, asked);
}

void References::submit(const BoundKey& bound,
                        const std::vector<std::pair<std::string_view, Value>>& unresolved, size_t asked) {
  const KeySchema& row = *bound.schema;
  const auto& [name, first] = unresolved.front();
  const expr::Miss* miss = expr::as<expr::Absent>(first).miss;
  const Value key = expr::object(bound.key);
  Candidate candidate{.verdict = *row.unresolved,
                      .subject = key,
                      .found = {.effect = row.effect,
                                .row = &row,
                                .noun = schemas_.checks[row.reference].noun,
                                .asked = asked,
                                .outside = miss == nullptr},
                      .about = {first, key}};
  for (const auto& absent : unresolved) candidate.found.names.push_back(absent.first);
  const std::optional<expr::Hint> hint = miss != nullptr ? ledger_.hint(*miss) : std::nullopt;
  if (hint && hint->reason != expr::Hint::Reason::only_candidate) {
    candidate.found.hint = hint;
    if (hint->sole_name && !row.as)
      candidate.edits.push_back(edit_of(*bound.key->section->script, name, *hint->sole_name));
  }
  schema::submit(candidate, ledger_);
}

}  // namespace scrutineer::schema
