#include <algorithm>
#include <array>
#include <optional>
#include <unordered_set>

#include "expr/evaluate.hpp"
#include "expr/list_builder.hpp"
#include "expr/lists.hpp"

namespace scrutineer::expr {
namespace {

template <Op op>
class Loop {
 public:
  Loop(const Step& step, Value list, Context& context)
      : step_(step),
        context_(context),
        items_(list),
        cause_(items_.incomplete()),
        trail_(context.trail.size()) {}

  Value run() {
    switch (op) {
      case Op::any:
      case Op::all:
        return quantify(op == Op::any);
      case Op::first:
      case Op::last:
        return pick();
      case Op::count:
        return count();
      case Op::filter:
      case Op::map:
        return collect();
      case Op::distinct:
        return distinct();
      default:
        return fold();
    }
  }

 private:
  bool has_body() const { return step_.operand_count == 2; }

  /// Only the item that decides the result stays on the trail.
  void forget_items() {
    if (context_.is_tracing) context_.trail.resize(trail_);
  }

  Value visit(size_t index) {
    context_.spend(1);
    if (!has_body()) return items_[index];
    forget_items();
    context_.variables[step_.slot] = {items_[index]};
    const Value value = evaluate(step_.operands[1], context_);
    if (cause_ == nullptr && is<Unknown>(value)) cause_ = as<Unknown>(value).cause;
    return value;
  }

  /// The result of having seen every item, which holds only if none was hidden.
  Value settled(Value value) {
    forget_items();
    return cause_ != nullptr ? Unknown{cause_} : value;
  }

  Value quantify(bool decisive) {
    for (size_t i = 0; i < items_.size(); ++i) {
      if (const Value value = visit(i); !is<Unknown>(value) && is_true(value) == decisive) return decisive;
    }
    return settled(!decisive);
  }

  Value pick() {
    for (size_t i = 0; i < items_.size(); ++i) {
      const size_t index = op == Op::first ? i : items_.size() - 1 - i;
      if (!has_body() || is_true(visit(index))) return items_[index];
    }
    return settled(Absent{});
  }

  Value count() {
    size_t total = has_body() ? 0 : items_.size();
    for (size_t i = 0; has_body() && i < items_.size(); ++i) total += is_true(visit(i)) ? 1 : 0;
    return settled(static_cast<double>(total));
  }

  Value collect() {
    ListBuilder list;
    for (size_t i = 0; i < items_.size(); ++i) {
      const Value value = visit(i);
      if (op == Op::map || is_true(value)) list.append(op == Op::map ? value : items_[i], context_);
    }
    forget_items();
    if (list.incomplete == nullptr) list.incomplete = cause_;
    return list.keep(context_);
  }

  Value distinct() {
    ListBuilder list;
    list.incomplete = cause_;
    std::unordered_set<std::string> seen;
    for (size_t i = 0; i < items_.size(); ++i) {
      std::string shown = display(items_[i], context_, true);
      context_.spend(shown.size() + 32);
      if (seen.insert(std::move(shown)).second) list.append(items_[i], context_);
    }
    return list.keep(context_);
  }

  Value fold() {
    std::optional<double> result;
    if (op == Op::sum) result = 0;
    for (size_t i = 0; i < items_.size(); ++i) {
      const Value value = visit(i);
      const auto number = maybe<double>(value);
      if (!number) continue;
      const double so_far = result.value_or(*number);
      result = op == Op::sum   ? so_far + *number
               : op == Op::min ? std::min(so_far, *number)
                               : std::max(so_far, *number);
    }
    return settled(result ? Value(*result) : Absent{});
  }

  const Step& step_;
  Context& context_;
  const Items items_;
  const char* cause_;
  const size_t trail_;
};

template <Op op>
Value loop(const Step& step, Context& context) {
  context.spend(1);
  const Value list = evaluate(step.operands[0], context);
  return context.noted(is_present(list) ? Loop<op>(step, list, context).run() : list);
}

}  // namespace

Evaluator loop_evaluator_of(Op op) {
  constexpr std::array loops{loop<Op::count>,  loop<Op::first>, loop<Op::last>,    loop<Op::min>,
                             loop<Op::max>,    loop<Op::sum>,   loop<Op::any>,     loop<Op::all>,
                             loop<Op::filter>, loop<Op::map>,   loop<Op::distinct>};
  return loops.at(static_cast<size_t>(op) - static_cast<size_t>(Op::count));
}

}  // namespace scrutineer::expr
