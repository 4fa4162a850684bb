#include <set>

#include "core/errors.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "engine/check.hpp"
#include "engine/ledger.hpp"
#include "engine/loader.hpp"
#include "expr/evaluate.hpp"
#include "expr/list_builder.hpp"

namespace scrutineer::engine {
namespace {

struct Query {
  expr::Term each;
  expr::Term wanted;
  size_t slots = 0;
};

std::vector<QueryRow> rows_of(const Query& query, Target& target, const Policy& policy) {
  Ledger ledger(policy, target);
  target.prepare(ledger);
  expr::Context& context = ledger.context;
  context.add_variables(query.slots);
  ledger.begin_rule();
  std::vector<QueryRow> rows;
  try {
    expr::ListBuilder visited;
    visited.append(expr::evaluate(query.each, context), context);
    for (const expr::Value& item : visited.items()) {
      context.variables[subject_slot] = {item};
      const expr::Value value = expr::evaluate(query.wanted, context);
      Finding placed = ledger.draft({}, "", item, item);
      const auto unknown = expr::maybe<expr::Unknown>(value);
      rows.push_back(
          {std::move(placed.location), std::move(placed.subject),
           unknown ? std::string("unknown: ") + unknown->cause : expr::display(value, context, true)});
    }
  } catch (const expr::OutOfSteps&) {
    throw UsageError("the expression ran past the step budget.");
  }
  return rows;
}

void add_differing(std::vector<QueryRow> of_twin, std::vector<QueryRow>& rows) {
  const auto identity = [](const QueryRow& row) {
    return std::pair(twin_identity(row.location, row.subject), row.value);
  };
  std::set<std::pair<std::string, std::string>> known;
  for (const QueryRow& row : rows) known.insert(identity(row));
  for (QueryRow& row : of_twin) {
    if (!known.contains(identity(row))) rows.push_back(std::move(row));
  }
}

}  // namespace

std::vector<QueryRow> query(const Place& place, const Policy& policy, const CheckOptions& options,
                            std::string_view subject, std::string_view expression) {
  const auto argument = [](const char* name, std::string_view text) {
    return Toml{.kind = Toml::Kind::text, .key = name, .file = "query", .line = 1, .string = text};
  };
  const Compiled& compiled = policy.rules()->compiled();
  Compiled own{.params = compiled.params,
               .built_in_definitions = compiled.built_in_definitions,
               .own_definitions = compiled.own_definitions};
  const Subjects subjects = resolve_subjects(argument("the subject", subject), nullptr, compiled.kinds);
  ExpressionLoader loader(own, *subjects.target);
  Query query{.each = loader.expression(subjects.expression)};
  if (query.each.type.object == nullptr)
    throw UsageError("the subject must be something in the car, such as mesh or key.");
  loader.set_subject(query.each.type.item());
  query.wanted = loader.expression(argument("the expression", expression));
  query.slots = own.slots;
  if (place.kind != subjects.target) return {};

  const std::unique_ptr<Target> target = place.kind->open(place, options.open);
  std::vector<QueryRow> rows = rows_of(query, *target, policy);
  if (const std::unique_ptr<Target> twin = target->twin()) add_differing(rows_of(query, *twin, policy), rows);
  for (QueryRow& row : rows) {
    if (!options.root.empty()) row.location.path = relative_path(row.location.path, options.root);
    if (row.subject.empty()) row.subject = place.name;
  }
  return rows;
}

}  // namespace scrutineer::engine
