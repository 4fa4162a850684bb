#include "core/errors.hpp"
#include "core/path.hpp"
#include "engine/check.hpp"
#include "engine/loader.hpp"
#include "engine/schema_binder.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::engine {

std::vector<QueryRow> query(const model::Place& place, const Policy& policy, const CheckOptions& options,
                            std::string_view subject, std::string_view expression) {
  const auto argument = [](const char* name, std::string_view text) {
    return Toml{
        .kind = Toml::Kind::text, .key = name, .file = "query", .line = 1, .string = std::string(text)};
  };
  Compiled own{.params = policy.rules()->compiled().params};
  const Subjects subjects = resolve_subjects(argument("the subject", subject), nullptr);
  ExpressionLoader loader(own, *subjects.target);
  const expr::Term each = loader.expression(subjects.expression);
  if (each.type.object == nullptr)
    throw UsageError("the subject must be something in the car, such as mesh or key.");
  loader.set_subject(each.type.item());
  const expr::Term wanted = loader.expression(argument("the expression", expression));
  if (place.kind != subjects.target->kind) return {};

  const facts::Target target =
      subjects.target->open(place, {options.partial, options.car_id, options.neighbours, options.untracked});
  Ledger ledger(policy, target);
  if (target.car != nullptr) bind_schemas(*target.car, ledger);
  expr::Context& context = ledger.context;
  context.variables.resize(std::max(own.slots, context.variables.size()));
  ledger.begin_rule();
  std::vector<QueryRow> rows;
  try {
    expr::List visited;
    expr::append(visited, expr::evaluate(each, context), context);
    for (const expr::Value& item : visited.items) {
      context.variables[subject_slot] = {item};
      const expr::Value value = expr::evaluate(wanted, context);
      Finding placed = ledger.draft({}, "", item, item);
      if (!options.root.empty()) placed.location.path = relative_path(placed.location.path, options.root);
      const auto* unknown = std::get_if<expr::Unknown>(&value);
      rows.push_back({placed.location, placed.subject.empty() ? place.name : placed.subject,
                      unknown != nullptr ? std::string("unknown: ") + unknown->cause
                                         : expr::display(value, context, true)});
    }
  } catch (const expr::OutOfSteps&) {
    throw UsageError("the expression ran past the step budget.");
  }
  return rows;
}

}  // namespace scrutineer::engine
