#include "engine/wording.hpp"

#include "expr/evaluate.hpp"

namespace scrutineer::engine {
namespace {

bool holds(const expr::Term& condition, expr::Context& context) {
  return expr::is_true(expr::evaluate(condition, context));
}

std::optional<expr::Replacement> replacement_of(const Wording::Repair& repair, expr::Context& context) {
  const expr::Value place = expr::evaluate(*repair.place, context);
  const expr::Value value = expr::evaluate(repair.text, context);
  const auto object = expr::maybe<expr::Object>(place);
  const auto text = expr::maybe<std::string_view>(value);
  if (!object || object->type->locate == nullptr || !text) return std::nullopt;
  if (!repair.set) return expr::Replacement{object->type->locate(object->self), std::string(*text)};
  const expr::Value name = expr::evaluate(*repair.set, context);
  if (!expr::is<std::string_view>(name)) return std::nullopt;
  return object->type->assign(object->self, expr::as<std::string_view>(name), *text);
}

}  // namespace

void reset_lets(const Wording& wording, bool for_each_item, expr::Context& context) {
  for (const Wording::Let& let : wording.lets) {
    if (let.for_each_item == for_each_item) context.variables[let.slot].pending = let.value.step;
  }
}

void forget_lets(const Wording& wording, expr::Context& context) {
  for (const Wording::Let& let : wording.lets) context.variables[let.slot] = {};
}

Verdict graded(const Wording& wording, Verdict verdict, expr::Context& context) {
  for (const auto& [level, condition] : wording.levels) {
    if (holds(condition, context)) return {verdict.entry, level};
  }
  return verdict;
}

void add_repair(const Wording& wording, size_t entry, Finding& finding, Ledger& ledger,
                std::vector<Edit> supplied) {
  if (!wording.repair || !finding.location.inner.empty()) return;
  const Wording::Repair& repair = *wording.repair;
  if (repair.when && !holds(*repair.when, ledger.context)) return;
  if (repair.place) {
    std::optional<expr::Replacement> edit = replacement_of(repair, ledger.context);
    if (!edit || edit->place.outer_line() == 0 || edit->place.path != finding.location.path) return;
    supplied = {{edit->place.offset.value_or(0), edit->place.length, std::move(edit->text)}};
  }
  if (supplied.empty()) return;
  const bool is_first = !finding.fix;
  if (is_first) finding.fix = ledger.compiled.entries[entry].fix;
  if (repair.safe) finding.fix->safe = (is_first || finding.fix->safe) && holds(*repair.safe, ledger.context);
  finding.fix->edits.insert(finding.fix->edits.end(), supplied.begin(), supplied.end());
}

}  // namespace scrutineer::engine
