#include "expr/evaluate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "expr/list_builder.hpp"
#include "expr/lists.hpp"

namespace scrutineer::expr {
namespace {

using Text = std::string_view;

Value boolean(const Step& step, Context& /*context*/) { return step.number != 0; }
Value number(const Step& step, Context& /*context*/) { return step.number; }
Value text(const Step& step, Context& /*context*/) { return Text(step.text, step.slot); }
Value constant(const Step& step, Context& /*context*/) { return step.list; }
Value param(const Step& step, Context& context) { return context.params[step.slot]; }
Value deferred(const Step& step, Context& context) { return evaluate(step.deferred->get(), context); }

[[gnu::noinline]] void evaluate_let(size_t slot, Context& context) {
  const Value value = evaluate(*context.variables[slot].pending, context);
  context.variables[slot] = {value};
}

[[gnu::always_inline]] inline Value variable(const Step& step, Context& context) {
  const Context::Variable& held = context.variables[step.slot];
  if (held.pending != nullptr) evaluate_let(step.slot, context);
  return context.noted(held.value);
}

/// Either side can settle the whole, even when the other is unknown.
template <bool decisive>
Value logical(const Step& step, Context& context) {
  context.spend(1);
  const Value left = evaluate(step.operands[0], context);
  if (!is<Unknown>(left) && is_true(left) == decisive) return decisive;
  const Value right = evaluate(step.operands[1], context);
  if (!is<Unknown>(right) && is_true(right) == decisive) return decisive;
  return is<Unknown>(left) ? left : is<Unknown>(right) ? right : !decisive;
}

template <Op op>
Value conditional(const Step& step, Context& context) {
  context.spend(1);
  const Value first = evaluate(step.operands[0], context);
  if (is<Unknown>(first)) return first;
  if (op == Op::logical_not) return !is_true(first);
  if (op == Op::exists) return is_present(first);
  if (op == Op::otherwise) return is_present(first) ? first : evaluate(step.operands[1], context);
  return evaluate(step.operands[is_true(first) ? 1 : 2], context);
}

Value gather(const Step& step, Context& context) {
  context.spend(step.operand_count);
  ListBuilder list;
  for (const Step& operand : step.all_operands()) list.append(evaluate(operand, context), context);
  return list.keep(context);
}

Value interpolate(const Step& step, Context& context) {
  std::string whole;
  for (const Step& operand : step.all_operands()) {
    const Value part = evaluate(operand, context);
    if (!is_present(part)) return part;
    const size_t before = whole.size();
    if (is<Text>(part)) {
      whole += as<Text>(part);
    } else {
      whole += display(part, context, true);
    }
    context.spend(1 + whole.size() - before);
  }
  return context.keep_text(std::move(whole));
}

/// Gives the context other variables for as long as it lives.
class Frame {
 public:
  Frame(Context& context, std::span<Context::Variable> variables)
      : context_(context), outer_(std::exchange(context.variables, variables)) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() { context_.variables = outer_; }

 private:
  Context& context_;
  std::span<Context::Variable> outer_;
};

/// Absent and unknown arguments are passed on, so that a definition behaves as its text would in its place.
Value call_with(std::span<Context::Variable> variables, const Step& step, Context& context) {
  const Definition& definition = *step.definition;
  context.spend(definition.slots);
  variables[0] = variables[1] = context.variables[step.slot];
  for (size_t slot = Definition::first_argument; const Step& argument : step.all_operands())
    variables[slot++] = {evaluate(argument, context)};
  for (const auto& [slot, value] : definition.lets) variables[slot].pending = value.step;
  const Frame frame(context, variables);
  return evaluate(definition.body, context);
}

template <size_t most_slots>
Value call(const Step& step, Context& context) {
  std::array<Context::Variable, most_slots> variables;
  return call_with(variables, step, context);
}

Value call_of_any_size(const Step& step, Context& context) {
  std::vector<Context::Variable> variables(step.definition->slots);
  return call_with(variables, step, context);
}

/// What an operation makes of its operands, once all are present.
using Operation = Value (*)(const Step& step, const Value* operands, Context& context);

/// An operation that needs all its operands. One that is unknown outweighs one that is absent. `first` and
/// `others` get them, and spare a call for each where they are known to be leaves, as half of all terms are.
template <Operation operation, size_t count, Evaluator first = evaluate, Evaluator others = evaluate>
Value strict(const Step& step, Context& context) {
  context.spend(count);
  std::array<Value, count> values;
  bool are_present = true;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    const Step& operand = step.operands[i];
    // NOLINTNEXTLINE(bugprone-branch-clone): the two are the same function by default.
    const Value value = values[i] = i == 0 ? first(operand, context) : others(operand, context);
    if (is<Text>(value)) {
      context.spend(as<Text>(value).size() / 16);
    } else if (is<Unknown>(value)) {
      return value;
    } else if (is<Absent>(value)) {
      are_present = false;
    }
  }
  return are_present ? operation(step, values.data(), context) : *std::ranges::find_if(values, is<Absent>);
}

inline Value field(const Step& step, const Value* operands, Context& context) {
  return context.noted(step.field->get(as<Object>(operands[0]).self, context, operands + 1));
}

inline Value cached_field(const Step& step, const Value* operands, Context& context) {
  return context.cached(*step.field, as<Object>(operands[0]).self);
}

inline Value function(const Step& step, const Value* operands, Context& context) {
  return step.field->get(nullptr, context, operands);
}

Value project(const Step& step, const Value* operands, Context& context) {
  const List& owners = *as<const List*>(operands[0]);
  const bool is_cached = step.slot != 0;
  context.spend(owners.items.size());
  ListBuilder list;
  list.incomplete = owners.incomplete;
  for (const Value owner : owners.items) {
    const void* self = as<Object>(owner).self;
    list.append(is_cached ? context.cached(*step.field, self) : step.field->get(self, context, operands + 1),
                context);
  }
  return list.keep(context);
}

inline Value find(const Step& /*step*/, const Value* operands, Context& context) {
  return context.noted(find_named(*as<const List*>(operands[0]), as<Text>(operands[1]), context));
}

inline Value item_at(const Step& /*step*/, const Value* operands, Context& context) {
  const Items items(operands[0]);
  const auto index = as<double>(operands[1]);
  if (items.incomplete() != nullptr) return Unknown{items.incomplete()};
  if (!(index >= 0 && index < static_cast<double>(items.size()))) return Absent{};
  return context.noted(items[static_cast<size_t>(index)]);
}

template <bool wanted>
inline Value equality(const Step& /*step*/, const Value* operands, Context& context) {
  if (is<Text>(operands[0]) && is<Text>(operands[1]))
    return (as<Text>(operands[0]) == as<Text>(operands[1])) == wanted;
  return equal(operands[0], operands[1], context) == wanted;
}

inline Value membership(const Step& /*step*/, const Value* operands, Context& context) {
  return contains(operands[1], operands[0], context);
}

inline Value likeness(const Step& /*step*/, const Value* operands, Context& context) {
  const Text name = as<Text>(operands[0]);
  const auto matches = [&](Value item) {
    const Text pattern = as<Text>(item);
    context.spend(1 + name.size() * pattern.size() / 256);
    return like(name, pattern);
  };
  if (is<Text>(operands[1])) return matches(operands[1]);
  const List& patterns = *as<const List*>(operands[1]);
  for (const Value pattern : patterns.items) {
    if (matches(pattern)) return true;
  }
  return patterns.incomplete != nullptr ? Value(Unknown{patterns.incomplete}) : false;
}

inline Value negated(const Step& /*step*/, const Value* operands, Context& /*context*/) {
  return -as<double>(operands[0]);
}

template <typename Operator>
inline Value arithmetic(const Step& /*step*/, const Value* operands, Context& /*context*/) {
  return Operator()(as<double>(operands[0]), as<double>(operands[1]));
}

inline Value division(const Step& /*step*/, const Value* operands, Context& /*context*/) {
  const auto divisor = as<double>(operands[1]);
  return divisor == 0 ? Value(Absent{}) : as<double>(operands[0]) / divisor;
}

inline Value numbers_from_to(const Step& /*step*/, const Value* operands, Context& /*context*/) {
  return Range{std::ceil(as<double>(operands[0])), std::floor(as<double>(operands[1]))};
}

template <Operation operation>
Evaluator of_numbers(const Term& node) {
  return node.operands[1].op == Op::number ? strict<operation, 2, evaluate, number> : strict<operation, 2>;
}

template <Operation operation>
Evaluator of_texts(const Term& node) {
  return node.operands[1].op == Op::text ? strict<operation, 2, evaluate, text> : strict<operation, 2>;
}

template <Operation operation, Evaluator first = evaluate, Evaluator others = evaluate>
Evaluator by_count(const Term& node) {
  constexpr std::array<Evaluator, 4> evaluators{
      strict<operation, 1, first>, strict<operation, 2, first, others>, strict<operation, 3, first, others>,
      strict<operation, 4, first, others>};
  return evaluators.at(node.operands.size() - 1);
}

Evaluator of_field(const Term& node) {
  if (node.operands[0].op != Op::variable) return by_count<field>(node);
  const bool are_texts = std::all_of(node.operands.begin() + 1, node.operands.end(),
                                     [](const Term& argument) { return argument.op == Op::text; });
  return are_texts ? by_count<field, variable, text>(node) : by_count<field, variable>(node);
}

Evaluator of_call(const Term& node) {
  const size_t slots = node.definition->slots;
  return slots <= 4 ? call<4> : slots <= 12 ? call<12> : call_of_any_size;
}

}  // namespace

Value evaluate_common(const Step& step, Context& context) {
  // What is kept has no trail.
  if (context.is_tracing) return evaluate(*step.operands, context);
  context.spend(1);
  return context.common(step.slot, [&] { return evaluate(*step.operands, context); });
}

Evaluator evaluator_of(const Term& node) {
  // clang-format off
  switch (node.op) {
    case Op::boolean: return boolean;
    case Op::number: return number;
    case Op::text: return text;
    case Op::table:
    case Op::constant_list: return constant;
    case Op::param: return param;
    case Op::variable: return variable;
    case Op::deferred: return deferred;
    case Op::defined: return of_call(node);
    case Op::interpolation: return interpolate;
    case Op::list: return gather;
    case Op::logical_or: return logical<true>;
    case Op::logical_and: return logical<false>;
    case Op::logical_not: return conditional<Op::logical_not>;
    case Op::exists: return conditional<Op::exists>;
    case Op::otherwise: return conditional<Op::otherwise>;
    case Op::condition: return conditional<Op::condition>;
    case Op::field: return of_field(node);
    case Op::cached_field: return strict<cached_field, 1>;
    case Op::function: return by_count<function>(node);
    case Op::projection: return by_count<project>(node);
    case Op::find: return strict<find, 2>;
    case Op::index: return of_numbers<item_at>(node);
    case Op::equal: return of_texts<equality<true>>(node);
    case Op::unequal: return of_texts<equality<false>>(node);
    case Op::in: return strict<membership, 2>;
    case Op::like: return of_texts<likeness>(node);
    case Op::negate: return strict<negated, 1>;
    case Op::add: return node.type.is_list ? gather : of_numbers<arithmetic<std::plus<>>>(node);
    case Op::subtract: return of_numbers<arithmetic<std::minus<>>>(node);
    case Op::multiply: return of_numbers<arithmetic<std::multiplies<>>>(node);
    case Op::divide: return of_numbers<division>(node);
    case Op::range: return strict<numbers_from_to, 2>;
    case Op::less: return of_numbers<arithmetic<std::less<>>>(node);
    case Op::at_most: return of_numbers<arithmetic<std::less_equal<>>>(node);
    case Op::greater: return of_numbers<arithmetic<std::greater<>>>(node);
    case Op::at_least: return of_numbers<arithmetic<std::greater_equal<>>>(node);
    default: return loop_evaluator_of(node.op);
  }
  // clang-format on
}

std::string render(const Term& node, Context& context) {
  if (node.op == Op::text) return std::string(node.text);
  if (node.op == Op::deferred) return render(node.step->deferred->get(), context);
  if (node.op == Op::condition) {
    return render(node.operands[is_true(evaluate(node.operands[0], context)) ? 1 : 2], context);
  }
  if (node.op == Op::defined && node.type == text_type) {
    // A definition words whole sentences, which are longer than any one value of a car.
    constexpr size_t longest_wording = 1000;
    return shortened(display(evaluate(node, context), context, true), longest_wording);
  }
  if (node.op != Op::interpolation) return display(evaluate(node, context), context);
  std::string whole;
  for (const Term& part : node.operands) whole += render(part, context);
  return whole;
}

}  // namespace scrutineer::expr
