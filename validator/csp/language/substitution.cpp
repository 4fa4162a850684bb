#include "csp/language/substitution.hpp"

#include <algorithm>
#include <utility>

#include "core/suggest.hpp"
#include "core/text.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

using Outcome = LuaResult::Outcome;

/// CSP's own bound, past which an item stays as it is.
constexpr int deepest = 100;

size_t work_for(const Item& item) { return 1 + item.text.size() / 64; }

/// Keeps the longest of the modder's values that went into an item, as a second place to look for a slip.
void note_part(Item& item, const Item& pasted) {
  if (pasted.origin.in_car() && !parse_number(pasted.text) &&
      pasted.origin.text.size() > item.part.text.size())
    item.part = pasted.origin;
}

/// The x of Lua's "attempt to call global 'x' (a nil value)".
std::string_view unknown_global(std::string_view message) {
  const std::vector<std::string_view> pieces = split(message, '\'');
  return pieces.size() == 3 && pieces[0].ends_with("global ") && pieces[2] == " (a nil value)" ? pieces[1]
                                                                                               : "";
}

}  // namespace

std::optional<Value> Substituter::substitute(const Value& value, const Place& place, bool is_call) {
  Line line{place};
  for (const Item& item : value) {
    if (is_call && !line.result.empty() && item.text.find('=') != std::string::npos) {
      budget_.spend(work_for(item), item.origin);
      line.result.push_back(item);
    } else {
      add(item, line, 0);
    }
  }
  if (line.dropped) return std::nullopt;
  return std::move(line.result);
}

Reference::Selection Substituter::select(const Reference& reference, const Item& item, Line& line,
                                         int depth) {
  budget_.spend(line.place.scope.reach() / 16, item.origin);
  const Key* variable = line.place.scope.find(reference.name);
  if (line.place.referenced != nullptr) line.place.referenced->emplace_back(reference.name);
  if (variable == nullptr) {
    budget_.spend(variables.missed(reference, item, line.place.scope) / 4, item.origin);
  } else {
    if (variable->origin.in_car()) variables.found(*variable);
    for (const Item& held : variable->value) budget_.spend(work_for(held), item.origin);
  }
  Reference::Selection selection = reference.select(variable == nullptr ? nullptr : &variable->value);
  line.dropped = line.dropped || selection.drops_key;
  if (std::ranges::any_of(selection.items, &Item::is_expression)) {
    Line inner{line.place};
    for (const Item& selected : selection.items) add(selected, inner, depth + 1);
    line.dropped = line.dropped || inner.dropped;
    selection.items = std::move(inner.result);
  }
  return selection;
}

void Substituter::add(const Item& item, Line& line, int depth) {
  budget_.spend(work_for(item), item.origin);
  const std::optional<FoundReference> found = depth < deepest ? find_reference(item) : std::nullopt;
  if (!found) return item.is_expression ? evaluate(item, line) : finish(item, line);
  if (item.is_expression || found->end - found->begin < item.text.size())
    return add_pasted(item, *found, line, depth);

  Reference::Selection selection = select(found->reference, item, line, depth);
  if (selection.missing && !found->reference.braced) return finish(item, line);
  for (Item& selected : selection.items) {
    if (selected.origin.statement == nullptr) selected.origin = item.origin;
    // A name that stands for itself would come to the same at the deepest level.
    add(selected, line, selected.text == item.text ? deepest : depth + 1);
  }
}

void Substituter::add_pasted(const Item& item, const FoundReference& found, Line& line, int depth) {
  const Reference& reference = found.reference;
  const Reference::Selection selection = select(reference, item, line, depth);
  const auto with = [&](std::string_view text) {
    Item made = item;
    made.text.replace(found.begin, found.end - found.begin, text);
    return made;
  };
  if (item.is_expression) {
    Item made = with(reference.as_lua(selection));
    for (const Item& pasted : selection.items) {
      if (!pasted.origin.in_car()) continue;
      note_part(made, pasted);
      line.pasted.push_back(pasted);
    }
    return add(made, line, depth + 1);
  }
  if (selection.missing)
    return add(with(reference.braced ? "" : plain_dollar + std::string(reference.name)), line, depth + 1);
  for (const Item& pasted : selection.items) {
    Item made = with(pasted.text);
    note_part(made, pasted);
    add(made, line, depth + 1);
  }
}

void Substituter::finish(Item item, Line& line) {
  if (line.result.size() >= limits::items) stop_at_limit(item.origin, limits::items, "items in one value");
  std::ranges::replace(item.text, plain_dollar, '$');
  line.result.push_back(std::move(item));
}

void Substituter::evaluate(const Item& expression, Line& line) {
  const Value pasted = std::exchange(line.pasted, {});
  std::string code = expression.text;
  std::ranges::replace(code, plain_dollar, '$');
  LuaResult result = charged(lua().evaluate(code), expression.origin);
  if (result.outcome == Outcome::discarded || result.outcome == Outcome::syntax_error) line.dropped = true;
  if (result.outcome == Outcome::error || result.outcome == Outcome::syntax_error)
    note_failure(expression, result, line);
  for (std::string& text : result.items) {
    // An expression that only chooses among values leaves each where it was written.
    const auto same = std::ranges::find(pasted, text, &Item::text);
    Item item = same != pasted.end() ? *same : Item{std::move(text), expression.origin, expression.part};
    budget_.spend(work_for(item) + pasted.size() / 8, item.origin);
    finish(std::move(item), line);
  }
}

void Substituter::note_failure(const Item& expression, const LuaResult& result, Line& line) {
  if (!expression.origin.in_car()) return;
  Problem problem{.kind = result.outcome == Outcome::error ? ProblemKind::expression_fails
                                                           : ProblemKind::expression_syntax,
                  .origin = expression.origin,
                  .name = std::string(unknown_global(result.message)),
                  .detail = result.message};
  if (!problem.name.empty()) {
    problem.noun = "function";
    const std::vector<std::string> globals = lua().global_names();
    const std::vector<std::string_view> names(globals.begin(), globals.end());
    budget_.spend(names.size(), expression.origin);
    if (const std::optional<Nearest> meant = nearest(problem.name, names))
      problem.meant = names[meant->index];
  } else if (const Problem* unset = variables.missed_in(expression);
             unset != nullptr && result.message.find("nil") != std::string::npos) {
    problem.name = unset->name;
    problem.meant = unset->meant;
    problem.noun = "variable";
  }
  line.place.problems.push_back(std::move(problem));
}

LuaResult Substituter::run(std::string_view code, const Origin& origin) {
  return charged(lua().run(code), origin);
}

LuaResult Substituter::charged(LuaResult result, const Origin& origin) {
  constexpr int64_t steps_for_a_unit = 2 * limits::lua_steps / static_cast<int64_t>(limits::work);
  if (result.outcome == Outcome::limit)
    throw Stop{{.kind = ProblemKind::limit, .origin = origin, .detail = result.message}};
  const int64_t steps = lua().steps() - std::exchange(steps_charged_, lua().steps());
  budget_.spend(static_cast<size_t>(2 + steps / steps_for_a_unit), origin);
  return result;
}

Sandbox& Substituter::lua() {
  if (!lua_) lua_ = std::make_unique<Sandbox>(host_);
  return *lua_;
}

}  // namespace scrutineer::csp
