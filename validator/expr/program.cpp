#include "expr/program.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "expr/evaluate.hpp"
#include "expr/lists.hpp"
#include "expr/table.hpp"

namespace scrutineer::expr {

uint32_t CommonTerms::number_of(const std::string& form) {
  const std::lock_guard lock(mutex_);
  return numbers_.try_emplace(form, numbers_.size()).first->second;
}

namespace {

struct Program {
  std::vector<Step> steps;
  std::vector<std::shared_ptr<const List>> lists;
};

bool is_leaf(const Term& node) {
  return node.operands.empty() ? node.op != Op::defined : node.op == Op::constant_list;
}

bool is_body(const Term& operand, const Term& node) {
  return !node.binder.empty() && &operand == &node.operands.back();
}

template <typename Plain>
void append_bytes(std::string& form, Plain value) {
  form.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void append_form(std::string& form, const Term& node) {
  append_bytes(form, std::array{static_cast<uint32_t>(node.op), node.slot,
                                static_cast<uint32_t>(node.operands.size())});
  if (node.op == Op::text) {
    append_bytes(form, node.text.size());
    form += node.text;
  } else if (node.op == Op::number || node.op == Op::boolean) {
    append_bytes(form, node.number);
  } else {
    append_bytes(form, node.op == Op::defined ? static_cast<const void*>(node.definition) : node.field);
  }
  for (const Term& operand : node.operands) append_form(form, operand);
}

std::shared_ptr<const List> list_of_literals(const Term& list) {
  std::vector<Value> items;
  items.reserve(list.operands.size());
  for (const Term& item : list.operands)
    items.push_back(item.op == Op::text ? Value(item.text) : item.number);
  return constant_list(std::move(items));
}

class Assembler {
 public:
  Assembler(Program& program, size_t target, CommonTerms* common)
      : program_(program), target_(target), common_(common) {}

  void assemble(Term& whole) {
    survey(whole);
    program_.steps.reserve(most_steps_);  // They point at each other.
    place(whole, program_.steps.emplace_back(), false);
  }

 private:
  static constexpr size_t no_slot = std::numeric_limits<size_t>::max();

  /// Marks the terms that could be common. Returns the lowest slot of a variable, other than the target, that
  /// the term needs from outside. A loop's own variable is above all of those.
  size_t survey(Term& node) {
    ++most_steps_;
    if (is_leaf(node)) return node.op == Op::variable && node.slot != target_ ? node.slot : no_slot;
    size_t lowest = no_slot;
    for (Term& operand : node.operands) {
      const size_t needed = survey(operand);
      if (!is_body(operand, node) || needed < node.slot) lowest = std::min(lowest, needed);
    }
    node.is_common = common_ != nullptr && lowest == no_slot;
    most_steps_ += node.is_common ? 1 : 0;
    return lowest;
  }

  /// Within a common term, a part is worth keeping only in a loop, or as a call that others are likely to
  /// make.
  void place(Term& node, Step& step, bool is_in_common) {
    node.step = &step;
    if (!node.is_common || (is_in_common && node.op != Op::defined)) return fill(node, step, is_in_common);
    form_.clear();
    append_form(form_, node);
    Step& own = program_.steps.emplace_back();
    step = {.evaluator = evaluate_common,
            .operands = &own,
            .operand_count = 1,
            .slot = common_->number_of(form_)};
    fill(node, own, true);
  }

  void fill(Term& node, Step& step, bool is_in_common) {
    step = {.evaluator = evaluator_of(node), .slot = node.slot};
    if (node.op == Op::text) {
      step.text = node.text.data();
      step.slot = node.text.size();
    } else if (node.op == Op::number || node.op == Op::boolean) {
      step.number = node.number;
    } else if (node.op == Op::constant_list) {
      step.list = program_.lists.emplace_back(list_of_literals(node)).get();
    } else if (node.op == Op::table) {
      step.list = &node.table->rows();
    } else if (node.op == Op::defined) {
      step.definition = node.definition;
    } else {
      step.field = node.field;
    }
    if (is_leaf(node)) return;
    const size_t first = program_.steps.size();
    program_.steps.resize(first + node.operands.size());
    step.operands = program_.steps.data() + first;
    step.operand_count = node.operands.size();
    size_t at = first;
    for (Term& operand : node.operands)
      place(operand, program_.steps[at++], is_in_common && !is_body(operand, node));
  }

  Program& program_;
  const size_t target_;
  CommonTerms* common_;
  size_t most_steps_ = 0;
  std::string form_;
};

}  // namespace

void assemble(Term& whole, size_t target, CommonTerms* common) {
  const auto program = std::make_shared<Program>();
  Assembler(*program, target, common).assemble(whole);
  whole.program = program;
}

Term deferred_term(Lazy<Term> checked, Type type) {
  struct Deferred {
    Step step;
    Lazy<Term> checked;
  };
  const auto held = std::make_shared<Deferred>(Deferred{.checked = std::move(checked)});
  Term node{.op = Op::deferred, .step = &held->step, .type = type, .program = held};
  held->step.evaluator = evaluator_of(node);
  held->step.deferred = &held->checked;
  return node;
}

}  // namespace scrutineer::expr
