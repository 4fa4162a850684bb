#include "engine/typos.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "engine/loader.hpp"
#include "expr/table.hpp"

namespace scrutineer::engine {
namespace {

using expr::Op;
using expr::Term;

using Literals = std::vector<std::string_view>;

/// A name that the pattern stands for.
std::string shortest_match(std::string_view pattern) {
  return replace_all(replace_all(replace_all(pattern, "*", ""), "#", "0"), "?", "0");
}

/// Empty where the argument can be meant. Else the sentence that helps.
std::optional<std::string> misfit(std::string_view argument, bool is_pattern,
                                  const std::vector<std::string>& choices) {
  const std::string sample = is_pattern ? shortest_match(argument) : std::string(argument);
  std::vector<std::string> samples;
  Literals named;
  bool is_open = false;
  for (const std::string& choice : choices) {
    // Such a choice lets unlisted names through, but vouches for no near-miss.
    if (choice.starts_with('*')) {
      is_open = is_open || like(sample, choice);
      continue;
    }
    if (like(sample, choice) || (is_pattern && like(shortest_match(choice), argument))) return std::nullopt;
    samples.push_back(shortest_match(choice));
    named.emplace_back(choice);
  }
  if (const std::optional<Nearest> meant = nearest(sample, Literals(samples.begin(), samples.end())))
    return formatted(" Did you mean {}?{}", named[meant->index],
                     is_open ? " If not, list it in own_names." : "");
  if (is_open) return std::nullopt;
  return " It takes one of " + join(choices, ", ") + ".";
}

class ChoiceChecker {
 public:
  explicit ChoiceChecker(const Compiled& compiled) : compiled_(compiled) {}

  std::optional<Typo> find_typo(const Rule& rule) {
    const RuleBody& body = rule.head.get().body.get();
    for (const Term* term : terms_of(rule)) {
      if (std::optional<std::string> sentence = search(*term)) return Typo{term->line, std::move(*sentence)};
      if (body.items && term == &*body.items) variables_[body.item_slot] = literals_of(*term);
      for (const RuleBody::Let& let : body.lets) {
        if (term == &let.value) variables_[let.slot] = literals_of(*term);
      }
    }
    return std::nullopt;
  }

 private:
  using Variables = std::map<size_t, Literals>;

  /// The texts that an expression can give, as far as the rule spells them out.
  Literals literals_of(const Term& node) const {
    if (node.op == Op::text) return {node.text};
    if (node.table != nullptr) return expr::column_texts(node);
    if (node.op == Op::variable) {
      const auto found = variables_.find(node.slot);
      return found == variables_.end() ? Literals() : found->second;
    }
    if (node.op != Op::list && node.op != Op::constant_list && node.op != Op::condition) return {};
    Literals all;
    for (const Term& operand : std::span(node.operands).subspan(node.op == Op::condition ? 1 : 0)) {
      for (const std::string_view literal : literals_of(operand)) {
        if (std::ranges::count(all, literal) == 0) all.push_back(literal);
      }
    }
    return all;
  }

  std::optional<std::string> search(const Term& node) {
    std::optional<std::string> found = judge(node);
    if (!found) found = judge_arguments(node);
    for (const Term& operand : node.operands) {
      if (!node.binder.empty() && &operand != node.operands.data())
        variables_[node.slot] = literals_of(node.operands[0]);
      if (!found) found = search(operand);
    }
    return found || node.definition == nullptr ? found : search_definition(node);
  }

  std::optional<std::string> search_definition(const Term& call) {
    const expr::Definition& definition = *call.definition;
    Variables inner;
    const auto arguments = std::span(call.operands).last(definition.parameters.size());
    for (size_t i = 0; i < arguments.size(); ++i)
      inner[expr::Definition::first_argument + i] = literals_of(arguments[i]);
    // Definitions that call each other with ever new texts would take for ever.
    constexpr size_t most_visits = 100;
    std::set<Variables>& visits = visited_[&definition];
    if (visits.size() == most_visits || !visits.insert(inner).second) return std::nullopt;
    Variables outer = std::exchange(variables_, std::move(inner));
    std::optional<std::string> found;
    for (const auto& [slot, value] : definition.lets) {
      if (!found) found = search(value);
      variables_[slot] = literals_of(value);
    }
    if (!found) found = search(definition.body);
    variables_ = std::move(outer);
    return found;
  }

  /// By the choices of "type.function(_, FORM)", where `_` is each argument before the one that is meant.
  std::optional<std::string> judge_arguments(const Term& node) const {
    if (node.field == nullptr || node.op == Op::function || node.operands.size() < 2 ||
        node.operands[0].type.object == nullptr)
      return std::nullopt;
    const std::string function = formatted("{}.{}", node.operands[0].type.object->name, node.field->name);
    std::string before;
    for (const Term& argument : std::span(node.operands).subspan(1)) {
      for (const std::string_view form : {"text", "pattern", "file"}) {
        const auto choices = compiled_.choices.find(formatted("{}({}{})", function, before, form));
        if (choices == compiled_.choices.end()) continue;
        for (const std::string_view literal : literals_of(argument)) {
          if (compiled_.own_names.contains(literal)) continue;
          const std::string spelt = form == "file" ? lower(literal) : std::string(literal);
          if (const std::optional<std::string> help = misfit(spelt, form == "pattern", choices->second))
            return formatted("{} knows no \"{}\".{}", function, literal, *help);
        }
      }
      before += "_, ";
    }
    return std::nullopt;
  }

  std::optional<std::string> judge(const Term& node) const {
    const std::optional<Comparison> comparison = comparison_in(node);
    if (!comparison) return std::nullopt;
    const std::string_view type = comparison->field->operands[0].type.object->name;
    const std::string_view field = comparison->field->field->name;
    const auto choices = compiled_.choices.find(formatted("{}.{}", type, field));
    if (choices == compiled_.choices.end()) return std::nullopt;
    const std::vector<std::string_view> known(choices->second.begin(), choices->second.end());
    for (const std::string_view literal : comparison->literals) {
      const auto fits = [&](std::string_view choice) {
        return comparison->are_patterns ? like(choice, literal) : choice == literal;
      };
      if (std::ranges::any_of(known, fits) || compiled_.own_names.contains(literal)) continue;
      const std::string hint = did_you_mean(literal, known);
      return formatted("the {} of a {} is never \"{}\".{}", field, type, literal,
                       hint.empty() ? " It is one of " + join(choices->second, ", ") + "." : hint);
    }
    return std::nullopt;
  }

  const Compiled& compiled_;
  Variables variables_;
  std::map<const expr::Definition*, std::set<Variables>> visited_;
};

}  // namespace

std::vector<const Term*> terms_of(const Rule& rule) {
  const RuleBody& body = rule.head.get().body.get();
  std::vector<const Term*> terms{&rule.head.get().each};
  const auto add = [&](const std::optional<Term>& term) {
    if (term) terms.push_back(&*term);
  };
  for (const bool for_each_item : {false, true}) {
    for (const RuleBody::Let& let : body.lets) {
      if (let.for_each_item == for_each_item) terms.push_back(&let.value);
    }
    if (for_each_item) break;
    add(body.where);
    add(body.items);
  }
  terms.push_back(&body.require);
  for (const auto& [level, condition] : body.levels) terms.push_back(&condition);
  return terms;
}

std::optional<Comparison> comparison_in(const Term& node) {
  if (node.op != Op::equal && node.op != Op::unequal && node.op != Op::in && node.op != Op::like)
    return std::nullopt;
  for (const size_t side : {0, 1}) {
    const Term& field = node.operands[side];
    const Term& other = node.operands[1 - side];
    if ((field.op != Op::field && field.op != Op::projection) || (node.op == Op::like && side == 1)) continue;
    if (field.table != nullptr) continue;
    const bool is_list = other.op == Op::list || other.op == Op::constant_list;
    Comparison comparison{.field = &field, .are_patterns = node.op == Op::like};
    comparison.literals = expr::column_texts(other);
    for (const Term& item : is_list ? std::span(other.operands) : std::span(&other, 1)) {
      if (item.op == Op::text) comparison.literals.emplace_back(item.text);
    }
    if (!comparison.literals.empty()) return comparison;
  }
  return std::nullopt;
}

void find_typos(std::span<const Toml> packs, Compiled& compiled) {
  for (const Toml& pack : packs) {
    const Toml* names = pack.find("own_names");
    if (names == nullptr) continue;
    for (const Toml& name : names->items()) compiled.own_names.emplace(name.text());
  }
  for (const Toml* field : entries_of(packs, "choices")) {
    for (const Toml& choice : field->items())
      compiled.choices[std::string(field->key)].emplace_back(choice.text());
  }
  for (Rule& rule : compiled.rules) {
    const RuleEntry& entry = compiled.entries[rule.entry];
    if (entry.built_in) continue;
    std::optional<Typo> typo = ChoiceChecker(compiled).find_typo(rule);
    const auto conventions = compiled.conventions.find(rule.target);
    if (!typo && conventions != compiled.conventions.end())
      typo = conventions->second->find_typo(rule, compiled);
    if (typo)
      rule.typo = printable(formatted("a slip at {}:{} ({})", entry.pack, typo->line, typo->sentence));
  }
}

}  // namespace scrutineer::engine
