#include "engine/rule_runner.hpp"

#include <map>

#include "core/format.hpp"
#include "engine/wording.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::engine {
namespace {

using expr::is;
using expr::Value;

class RuleRunner {
 public:
  RuleRunner(const Rule& rule, Ledger& ledger, bool every_fix)
      : entry_(rule.entry),
        rule_(rule.head.get().body.get()),
        ledger_(ledger),
        context_(ledger.context),
        is_bounded_(!(every_fix && rule_.repair)) {}
  RuleRunner(const RuleRunner&) = delete;
  RuleRunner& operator=(const RuleRunner&) = delete;
  ~RuleRunner() { forget_lets(rule_, context_); }

  /// Nearly every subject passes, and needs no trail. From the first that fails, all are visited with one.
  void run(std::span<const Value> subjects) {
    const expr::Arena::Mark mark = context_.mark();
    for (const Value subject : subjects) {
      const int64_t steps = context_.steps_left();
      if (!visit(subject)) {
        context_.is_tracing = true;
        context_.allow_steps(steps);
        visit(subject);
      }
      context_.release(mark);
    }
  }

 private:
  /// The findings about one subject: one for each place at which its items fail.
  struct Outcome {
    size_t failures = 0;
    std::optional<size_t> first;
    std::map<std::string, size_t> by_place;
  };

  /// Counts an unknown result as not checked.
  Value evaluate(const expr::Term& node) {
    context_.spend(1);  // A literal costs nothing, and a `for` can be endless.
    const Value value = expr::evaluate(node, context_);
    if (const auto unknown = expr::maybe<expr::Unknown>(value)) ledger_.skip(entry_, unknown->cause);
    return value;
  }

  /// False where it stopped at a failure, for want of the trail.
  bool visit(Value subject) {
    ledger_.applied[entry_] = true;
    context_.variables[subject_slot] = {subject};
    if (context_.is_tracing) context_.trail.assign(1, subject);
    reset_lets(rule_, false, context_);
    const bool is_guarded = rule_.where && ledger_.policy.unguarded != entry_;
    if (is_guarded && !expr::is_true(evaluate(*rule_.where))) return true;
    ledger_.matched[entry_] = true;
    Outcome outcome;
    if (!rule_.items) {
      if (!context_.is_tracing) return passes();
      test(subject, outcome);
      return true;
    }

    const Value list = evaluate(*rule_.items);
    if (!expr::is_present(list)) return true;
    const expr::Items items(list);
    if (items.incomplete() != nullptr) ledger_.skip(entry_, items.incomplete());
    const size_t trail = context_.trail.size();
    for (size_t i = 0; i < items.size() && !(is_bounded_ && outcome.failures > most_counted_failures); ++i) {
      context_.variables[rule_.item_slot] = {items[i]};
      reset_lets(rule_, true, context_);
      if (context_.is_tracing) {
        context_.trail.resize(trail);
        context_.trail.push_back(items[i]);
        test(subject, outcome);
      } else if (!passes()) {
        return false;
      }
    }
    return true;
  }

  bool passes() {
    const Value held = evaluate(rule_.require);
    return expr::is_true(held) || is<expr::Unknown>(held);
  }

  void test(const Value& subject, Outcome& outcome) {
    // The subject parts what `require` reads from what came before, so that neither hides the other's
    // repeats.
    context_.trail.push_back(subject);
    const size_t start = context_.trail.size();
    if (passes()) return;

    // A finding costs memory and time, so a pack cannot make them without end.
    constexpr size_t steps_for_a_finding = 500;
    context_.spend(steps_for_a_finding);
    const std::vector<Value> trail = context_.trail;
    const std::span<const Value> required = std::span(trail).subspan(start);
    std::optional<size_t> record = ledger_.cause_among(trail);
    if (record) {
      Finding masked = draft(subject, required).finding;
      masked.part = item_identity();
      ledger_.mask(*record, entry_, std::move(masked));
    } else {
      record = add(draft(subject, required), outcome);
      if (!record) return;
      ++outcome.failures;
      add_repair(rule_, entry_, ledger_.records[*record].finding, ledger_);
    }
    for (const expr::Term& covered : rule_.explains)
      ledger_.explain(expr::evaluate(covered, context_), *record);
  }

  struct Draft {
    Finding finding;
    /// The identity of its place, where each item has a place of its own.
    std::optional<std::string> place;
  };

  std::string item_identity() const {
    return rule_.items ? identity_of(context_.variables[rule_.item_slot].value) : "";
  }

  std::optional<size_t> add(Draft made, Outcome& outcome) {
    if (!rule_.items) return ledger_.add(entry_, std::move(made.finding));
    const Location& at = made.finding.location;
    const std::string place =
        made.place ? formatted("{}\n{}\n{}\n{}", *made.place, at.path, at.offset.value_or(0), at.node) : "";
    Finding item = made.finding;
    item.part = item_identity();
    if (const auto known = outcome.by_place.find(place); known != outcome.by_place.end()) {
      return ledger_.add_item(known->second, std::move(item)) ? std::optional(known->second) : std::nullopt;
    }
    // Settings that name the item have it ignored before it can become a finding.
    if (const auto source = ledger_.policy.ignores(entry_, item)) {
      ++ledger_.ignored[*source];
      return std::nullopt;
    }
    made.finding.part = made.place.value_or("");
    const std::optional<size_t> record = ledger_.add(entry_, std::move(made.finding));
    if (!record) return std::nullopt;
    ledger_.add_item(*record, std::move(item));
    if (!outcome.first) outcome.first = record;
    ledger_.records[*record].leader = *outcome.first;
    return outcome.by_place[place] = *record;
  }

  Draft draft(const Value& subject, std::span<const Value> required) {
    std::string message = expr::render(rule_.message, context_);
    Value place = rule_.at ? expr::evaluate(*rule_.at, context_) : expr::Absent{};
    const bool subject_has_place = expr::as<expr::Object>(subject).type->locate != nullptr;
    bool hinted = false;
    for (const Value& value : required) {
      const auto object = expr::maybe<expr::Object>(value);
      if (!rule_.at && !subject_has_place && !expr::is_present(place) && object &&
          object->type->locate != nullptr)
        place = value;
      const auto absent = expr::maybe<expr::Absent>(value);
      if (!absent || hinted) continue;
      const std::optional<expr::Hint>& hint = ledger_.hint(*absent->miss);
      hinted = hint && !hint->sentence.empty();
      if (hinted) message += suggestion(*hint);
    }
    const Verdict verdict = graded(rule_, {entry_, ledger_.compiled.infos[entry_].level}, context_);
    const bool is_separate = rule_.items && !rule_.together && expr::is_present(place);
    return {ledger_.draft(verdict, std::move(message), subject, place),
            is_separate ? std::optional(identity_of(place)) : std::nullopt};
  }

  std::string suggestion(const expr::Hint& hint) const {
    if (rule_.suggest == RuleBody::Suggest::nothing) return "";
    if (rule_.suggest == RuleBody::Suggest::name || hint.reason == expr::Hint::Reason::other_kind)
      return " " + hint.sentence;
    return formatted(" Should {} have that name?", expr::display(expr::name_of(hint.candidate), context_));
  }

  const size_t entry_;
  const RuleBody& rule_;
  Ledger& ledger_;
  expr::Context& context_;
  const bool is_bounded_;
};

/// Counts the rule as not checked where there may be further subjects.
std::span<const Value> subjects_in(const Value& each, size_t entry, Ledger& ledger) {
  if (is<expr::Object>(each)) return {&each, 1};
  if (const auto unknown = expr::maybe<expr::Unknown>(each)) ledger.skip(entry, unknown->cause);
  if (!is<const expr::List*>(each)) return {};
  const expr::List& list = *expr::as<const expr::List*>(each);
  if (list.incomplete != nullptr) ledger.skip(entry, list.incomplete);
  return list.items;
}

}  // namespace

void run_rule(const Rule& rule, Ledger& ledger, bool every_fix) {
  if (!ledger.is_on(rule.entry)) return;
  if (!rule.typo.empty()) return ledger.skip(rule.entry, rule.typo.c_str());
  ledger.begin_rule();
  const expr::Arena::Mark mark = ledger.context.mark();
  ledger.context.is_tracing = false;
  try {
    const Value each = expr::evaluate(rule.head.get().each, ledger.context);
    const std::span<const Value> subjects = subjects_in(each, rule.entry, ledger);
    if (!subjects.empty()) RuleRunner(rule, ledger, every_fix).run(subjects);
  } catch (const expr::OutOfSteps&) {
    ledger.skip(rule.entry, out_of_steps);
  }
  ledger.context.is_tracing = true;
  ledger.context.release(mark);
}

}  // namespace scrutineer::engine
