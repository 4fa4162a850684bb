#include "engine/doubts.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "engine/loader.hpp"

namespace scrutineer::engine {
namespace {

using expr::Op;
using expr::Term;

class ChoiceChecker {
 public:
  explicit ChoiceChecker(const Compiled& compiled) : compiled_(compiled) {}

  std::optional<Doubt> doubt(const Rule& rule) {
    for (const Term* term : terms_of(rule)) {
      if (std::optional<std::string> sentence = search(*term)) return Doubt{term->line, std::move(*sentence)};
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> search(const Term& node) {
    std::optional<std::string> found = judge(node);
    for (const Term& operand : node.operands) {
      if (!found) found = search(operand);
    }
    if (found || node.definition == nullptr || !visited_.insert(node.definition).second) return found;
    for (const auto& [slot, value] : node.definition->lets) {
      if (!found) found = search(value);
    }
    return found ? found : search(node.definition->body);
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
  std::set<const expr::Definition*> visited_;
};

}  // namespace

std::vector<const Term*> terms_of(const Rule& rule) {
  const RuleBody& body = rule.head.get().body.get();
  std::vector<const Term*> terms{&rule.head.get().each};
  const auto add = [&](const std::optional<Term>& term) {
    if (term) terms.push_back(&*term);
  };
  for (const bool for_each_item : {false, true}) {
    for (const Wording::Let& let : body.lets) {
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
    const bool is_list = other.op == Op::list || other.op == Op::constant_list;
    Comparison comparison{.field = &field, .are_patterns = node.op == Op::like};
    for (const Term& item : is_list ? std::span(other.operands) : std::span(&other, 1)) {
      if (item.op == Op::text) comparison.literals.emplace_back(item.text);
    }
    if (!comparison.literals.empty()) return comparison;
  }
  return std::nullopt;
}

void doubt_rules(std::span<const Toml> packs, Compiled& compiled) {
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
    std::optional<Doubt> doubt = ChoiceChecker(compiled).doubt(rule);
    const auto conventions = compiled.conventions.find(rule.target);
    if (!doubt && conventions != compiled.conventions.end())
      doubt = conventions->second->doubt(rule, compiled);
    if (doubt)
      rule.doubt = printable(formatted("a slip at {}:{} ({})", entry.pack, doubt->line, doubt->sentence));
  }
}

}  // namespace scrutineer::engine
