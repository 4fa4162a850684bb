#include "engine/rule_runner.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::engine {
namespace {

using expr::is;
using expr::Value;

bool holds(const expr::Term& condition, expr::Context& context) {
  return expr::is_true(expr::evaluate(condition, context));
}

std::optional<expr::Replacement> replacement_of(const RuleBody::Repair& repair, expr::Context& context) {
  const Value place = expr::evaluate(*repair.place, context);
  const Value value = expr::evaluate(repair.text, context);
  const auto object = expr::maybe<expr::Object>(place);
  const auto text = expr::maybe<std::string_view>(value);
  if (!object || object->type->locate == nullptr || !text) return std::nullopt;
  if (!repair.set) return expr::Replacement{object->type->locate(object->self), std::string(*text)};
  const Value name = expr::evaluate(*repair.set, context);
  if (!is<std::string_view>(name)) return std::nullopt;
  return object->type->assign(object->self, expr::as<std::string_view>(name), *text);
}

bool is_at_same_place(const Finding& a, const Finding& b) {
  return a.subject == b.subject && a.location.path == b.location.path &&
         a.location.inner == b.location.inner && a.location.offset == b.location.offset;
}

}  // namespace

class RuleRunner {
 public:
  RuleRunner(const RuleBody& rule, Verdict verdict, Ledger& ledger, bool every_fix = false)
      : entry_(verdict.entry),
        level_(verdict.level),
        rule_(rule),
        ledger_(ledger),
        context_(ledger.context),
        is_bounded_(!(every_fix && rule_.repair)) {}
  RuleRunner(const RuleRunner&) = delete;
  RuleRunner& operator=(const RuleRunner&) = delete;
  /// A `let` that was never used must not be mistaken for a later rule's.
  ~RuleRunner() {
    for (const RuleBody::Let& let : rule_.lets) context_.variables[let.slot] = {};
  }

  /// Nearly every subject passes, and needs no trail. From the first that fails, all are visited with one.
  void run(std::span<const Value> subjects) {
    const expr::Arena::Mark mark = context_.mark();
    for (const Value& subject : subjects) {
      const int64_t steps = context_.steps_left();
      if (!visit(subject)) {
        context_.is_tracing = true;
        context_.allow_steps(steps);
        visit(subject);
      }
      context_.release(mark);
    }
  }

  bool run(const Measurement& measured) {
    measured_ = &measured;
    context_.variables[found_slot] = {measured.found};
    if (!select(measured.subject)) return false;
    if (!ledger_.is_on(entry_)) return true;
    std::vector<Value> trail(measured.about.begin(), measured.about.end());
    trail.push_back(measured.subject);
    Outcome outcome;
    raise(draft(measured), trail, outcome);
    return true;
  }

 private:
  struct Draft {
    Finding finding;
    /// The identity of its place, where each item has a place of its own.
    std::optional<std::string> place;
  };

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

  /// Has each `let` computed anew at its next use.
  void reset_lets(bool for_each_item) {
    for (const RuleBody::Let& let : rule_.lets) {
      if (let.for_each_item == for_each_item) context_.variables[let.slot].pending = let.value.step;
    }
  }

  /// Makes it the subject. False when `where` passes it over.
  bool select(const Value& subject) {
    context_.variables[subject_slot] = {subject};
    if (context_.is_tracing) context_.trail.assign(1, subject);
    reset_lets(false);
    return !rule_.where || ledger_.policy.unguarded == entry_ || expr::is_true(evaluate(*rule_.where));
  }

  /// False where it stopped at a failure, for want of the trail.
  bool visit(const Value& subject) {
    ledger_.applied[entry_] = true;
    if (!select(subject)) return true;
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
      reset_lets(true);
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
    raise(draft(subject, std::span(trail).subspan(start)), trail, outcome);
  }

  /// Records the finding, or folds it into the one that explains something on its trail.
  void raise(Draft made, std::span<const Value> trail, Outcome& outcome) {
    std::optional<size_t> record = ledger_.cause_among(trail);
    if (!record) {
      record = add(std::move(made), outcome);
      if (!record) return;
      ++outcome.failures;
      add_repair(ledger_.records[*record].finding);
    } else if (Ledger::Record& cause = ledger_.records[*record];
               measured_ != nullptr && cause.entry == entry_ &&
               is_at_same_place(cause.finding, made.finding)) {
      // The tables of two packs ask for the same.
      cause.finding.level = std::max(cause.finding.level, made.finding.level);
    } else {
      made.finding.part = item_identity();
      ledger_.mask(*record, entry_, std::move(made.finding));
    }
    if (measured_ != nullptr) {
      for (const Value& covered : measured_->about) ledger_.explain(covered, *record);
    }
    for (const expr::Term& covered : rule_.explains)
      ledger_.explain(expr::evaluate(covered, context_), *record);
  }

  void add_repair(Finding& finding) {
    if (!rule_.repair || !finding.location.inner.empty()) return;
    const RuleBody::Repair& repair = *rule_.repair;
    if (repair.when && !holds(*repair.when, context_)) return;
    std::vector<Edit> edits;
    if (repair.place) {
      std::optional<expr::Replacement> edit = replacement_of(repair, context_);
      if (!edit || edit->place.outer_line() == 0 || edit->place.path != finding.location.path) return;
      edits = {{edit->place.offset.value_or(0), edit->place.length, std::move(edit->text)}};
    } else if (measured_ != nullptr) {
      edits.assign(measured_->edits.begin(), measured_->edits.end());
    }
    if (edits.empty()) return;
    const bool is_first = !finding.fix;
    if (is_first) finding.fix = ledger_.compiled.entries[entry_].fix;
    if (repair.safe) finding.fix->safe = (is_first || finding.fix->safe) && holds(*repair.safe, context_);
    finding.fix->edits.insert(finding.fix->edits.end(), edits.begin(), edits.end());
  }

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

  /// A check's message is not cut, since it holds whole sentences of the kind's tables.
  std::string word() {
    const Value whole = measured_ != nullptr ? expr::evaluate(rule_.message, context_) : expr::Absent{};
    return expr::is_present(whole) ? expr::display(whole, context_, true)
                                   : expr::render(rule_.message, context_);
  }

  Level grade() {
    for (const auto& [level, condition] : rule_.levels) {
      if (holds(condition, context_)) return level;
    }
    return level_;
  }

  Draft draft(const Measurement& measured) {
    const auto set_found = [this](const Value& found) {
      context_.variables[found_slot] = {found};
      reset_lets(false);
    };
    Finding whole = draft(measured.subject, {}).finding;
    whole.message += and_more(measured.unnamed_items);
    if (!measured.identity.empty()) whole.subject = measured.identity;
    std::vector<Finding> items;
    for (const auto& [name, found] : measured.items) {
      set_found(found);
      Finding& item = items.emplace_back(whole);
      item.message = word();
      item.part = name;
    }
    if (!items.empty()) set_found(measured.found);
    whole.items = std::move(items);
    return {std::move(whole)};
  }

  Draft draft(const Value& subject, std::span<const Value> required) {
    std::string message = word();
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
    const Verdict verdict = {entry_, grade()};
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
  const Level level_;
  const RuleBody& rule_;
  Ledger& ledger_;
  expr::Context& context_;
  const bool is_bounded_;
  /// Null for a rule.
  const Measurement* measured_ = nullptr;
};

namespace {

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
    const Verdict verdict{rule.entry, ledger.compiled.infos[rule.entry].level};
    if (!subjects.empty()) RuleRunner(rule.head.get().body.get(), verdict, ledger, every_fix).run(subjects);
  } catch (const expr::OutOfSteps&) {
    ledger.skip(rule.entry, out_of_steps);
  }
  ledger.context.is_tracing = true;
  ledger.context.release(mark);
}

bool run_check(const RuleBody& check, Verdict verdict, const Measurement& measured, Ledger& ledger) {
  const bool is_fault = RuleRunner(check, verdict, ledger).run(measured);
  ledger.context.trail.clear();
  return is_fault;
}

}  // namespace scrutineer::engine
