#include <algorithm>
#include <optional>
#include <unordered_set>

#include "expr/evaluate.hpp"
#include "expr/lists.hpp"

namespace scrutineer::expr {
namespace {

class Loop {
 public:
  Loop(const Term& node, const Value& list, Context& context)
      : node_(node),
        context_(context),
        items_(list),
        cause_(items_.incomplete()),
        trail_(context.trail.size()) {}

  Value run() {
    switch (node_.op) {
      case Op::any:
      case Op::all:
        return quantify(node_.op == Op::any);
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
  bool has_body() const { return node_.operands.size() == 2; }

  /// Only the item that decides the result stays on the trail.
  Value visit(size_t index) {
    context_.spend(1);
    if (!has_body()) return items_[index];
    context_.trail.resize(trail_);
    context_.variables[node_.slot] = {items_[index]};
    const Value value = evaluate(node_.operands[1], context_);
    if (cause_ == nullptr && is<Unknown>(value)) cause_ = std::get<Unknown>(value).cause;
    return value;
  }

  /// The result of having seen every item, which holds only if none was hidden.
  Value settled(const Value& value) {
    context_.trail.resize(trail_);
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
      const size_t index = node_.op == Op::first ? i : items_.size() - 1 - i;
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
    List list;
    for (size_t i = 0; i < items_.size(); ++i) {
      const Value value = visit(i);
      if (node_.op == Op::map || is_true(value))
        append(list, node_.op == Op::map ? value : items_[i], context_);
    }
    context_.trail.resize(trail_);
    if (list.incomplete == nullptr) list.incomplete = cause_;
    return context_.keep_list(std::move(list));
  }

  Value distinct() {
    List list{.incomplete = cause_};
    std::unordered_set<std::string> seen;
    for (size_t i = 0; i < items_.size(); ++i) {
      std::string shown = display(items_[i], context_, true);
      context_.spend(shown.size() + 32);
      if (seen.insert(std::move(shown)).second) append(list, items_[i], context_);
    }
    return context_.keep_list(std::move(list));
  }

  Value fold() {
    std::optional<double> result;
    if (node_.op == Op::sum) result = 0;
    for (size_t i = 0; i < items_.size(); ++i) {
      const Value value = visit(i);
      const double* number = std::get_if<double>(&value);
      if (number == nullptr) continue;
      const double so_far = result.value_or(*number);
      result = node_.op == Op::sum   ? so_far + *number
               : node_.op == Op::min ? std::min(so_far, *number)
                                     : std::max(so_far, *number);
    }
    return settled(result ? Value(*result) : Absent{});
  }

  const Term& node_;
  Context& context_;
  const Items items_;
  const char* cause_;
  const size_t trail_;
};

}  // namespace

Value evaluate_loop(const Term& node, Context& context) {
  const Value list = evaluate(node.operands[0], context);
  return is_present(list) ? Loop(node, list, context).run() : list;
}

}  // namespace scrutineer::expr
