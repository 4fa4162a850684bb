#include "car/schema/literals.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "engine/typos.hpp"
#include "expr/table.hpp"

namespace scrutineer::schema {
namespace {

using expr::Op;
using expr::Term;
using Text = std::string_view;
using Texts = std::vector<Text>;

/// Where an INI, section or key lies, as far as a rule's text tells. An empty part is not known.
struct Address {
  Text file;
  Text section;
  Text key;
};

Text literal_of(const Term& node) { return node.op == Op::text ? Text(node.text) : Text(); }
Text type_of(const Term& node) { return node.type.object != nullptr ? node.type.object->name : ""; }

/// A name that the pattern stands for.
std::string sample_of(Text pattern) {
  return replace_all(replace_all(replace_all(pattern, "#", "0"), "*", "0"), "?", "0");
}

/// Either may be a pattern.
bool overlaps(Text written, Text known) {
  return like(sample_of(written), known) || like(sample_of(known), written);
}

class Walker {
 public:
  Walker(const engine::Compiled& compiled, const Schemas& schemas) : compiled_(compiled), schemas_(schemas) {}

  std::optional<engine::Typo> find_typo(const engine::Rule& rule) {
    const engine::RuleBody& body = rule.head.get().body.get();
    for (const Term* term : engine::terms_of(rule)) {
      const Address address = walk(*term);
      if (sentence_) return engine::Typo{term->line, *sentence_};
      if (term == &rule.head.get().each) variables_[engine::subject_slot] = address;
      if (body.items && term == &*body.items) variables_[body.item_slot] = address;
      for (const engine::RuleBody::Let& let : body.lets) {
        if (term == &let.value) variables_[let.slot] = address;
      }
    }
    return std::nullopt;
  }

 private:
  Address walk(const Term& node) {
    if (node.op == Op::variable) return variables_[node.slot];
    std::vector<Address> operands;
    for (const Term& operand : node.operands) {
      if (!node.binder.empty() && !operands.empty()) variables_[node.slot] = operands[0];
      operands.push_back(walk(operand));
    }
    if (node.definition != nullptr) return walk_once(*node.definition);
    if (const auto comparison = engine::comparison_in(node)) {
      const Address owner = operands[comparison->field - node.operands.data()];
      for (const Text literal : comparison->literals) compare(*comparison->field, owner, literal);
      return {};
    }
    if (node.op == Op::find) return named_by(type_of(node), operands[0], node.operands[1]);
    if (node.field != nullptr && node.op != Op::function) return follow(node, operands[0]);
    if (node.op == Op::map) return operands[1];
    const bool keeps_items = node.op == Op::filter || node.op == Op::first || node.op == Op::last ||
                             node.op == Op::index || node.op == Op::distinct;
    return keeps_items ? operands[0] : Address();
  }

  Address walk_once(const expr::Definition& definition) {
    if (const auto known = definitions_.find(&definition); known != definitions_.end()) return known->second;
    if (definition.is_built_in) return {};
    std::map<size_t, Address> outer = std::exchange(variables_, {});
    for (const auto& [slot, value] : definition.lets) variables_[slot] = walk(value);
    const Address address = walk(definition.body);
    variables_ = std::move(outer);
    return definitions_[&definition] = address;
  }

  Address follow(const Term& node, const Address& owner) {
    const Text type = type_of(node.operands[0]);
    const Text field = node.field->name;
    if (type == "car" && (field == "script" || field == "section" || field == "sections" || field == "ini")) {
      Address address;
      constexpr std::array<Text, 3> parts{"script", "section", "key"};
      for (size_t i = 1; i < node.operands.size(); ++i)
        address = named_by(parts[i - 1], address, node.operands[i], i == 1);
      return address;
    }
    if (type == "section" && field == "key") return named_by("key", owner, node.operands[1]);
    if (field == "text" || field == "name") return owner;
    if (field == "keys" || (type == "key" && field == "section")) return {owner.file, owner.section};
    return field == "script" || field == "sections" ? Address{owner.file} : Address();
  }

  void compare(const Term& field, const Address& owner, Text literal) {
    const Text type = type_of(field.operands[0]);
    if (field.field->name == "name") named(type, owner, literal);
    if (type == "key" && field.field->name == "text" && !owner.key.empty()) check_value(owner, literal);
  }

  /// The same as named(), for a literal or a column of a table. The game finds files in any letter case.
  Address named_by(Text type, const Address& address, const Term& name, bool is_file = false) {
    const auto spelt = [&](Text text) { return is_file ? Text(kept_.emplace_back(lower(text))) : text; };
    for (const Text text : expr::column_texts(name)) named(type, address, spelt(text));
    return named(type, address, spelt(literal_of(name)));
  }

  /// Checks a name within `address`, and gives the address that it makes.
  Address named(Text type, const Address& address, Text name) {
    Texts known;
    if (type == "script") {
      for (const FileSchema& file : schemas_.files) known.emplace_back(file.pattern);
      check_name(name, known, "the game reads no file");
      return {name};
    }
    if (type == "section") {
      for (const SectionSchema* section : sections_at({address.file})) known.emplace_back(section->pattern);
      check_name(name, known, "the game reads no section");
      return {address.file, name};
    }
    if (type != "key") return {};
    for (const SectionSchema* section : sections_at(address)) {
      for (const auto& row : section->rows) known.emplace_back(row.first);
    }
    check_name(name, known, "the game reads no key");
    return {address.file, address.section, name};
  }

  std::vector<const SectionSchema*> sections_at(const Address& address) const {
    std::vector<const SectionSchema*> sections;
    for (const FileSchema& file : schemas_.files) {
      if (!address.file.empty() && !overlaps(address.file, file.pattern)) continue;
      for (const SectionSchema& section : file.sections) {
        if (address.section.empty() || overlaps(address.section, section.pattern))
          sections.push_back(&section);
      }
    }
    return sections;
  }

  void check_name(Text name, const Texts& known, Text complaint) {
    // A row for any name at all vouches for none.
    const auto fits = [name](Text pattern) { return pattern != "*" && overlaps(name, pattern); };
    if (sentence_ || name.empty() || compiled_.own_names.contains(name) || std::ranges::any_of(known, fits))
      return;
    const std::string sample = sample_of(name);
    const std::string digits = sample.substr(sample.find_last_not_of("0123456789") + 1);
    std::vector<std::string> samples;
    samples.reserve(known.size());
    for (const Text pattern : known) samples.push_back(replace_all(pattern, "#", digits));
    const Texts candidates(samples.begin(), samples.end());
    if (const std::optional<Nearest> meant = nearest(sample, candidates)) {
      sentence_ = formatted("{} {}. Did you mean {}? If not, list it in own_names.", complaint, name,
                            sample == name ? candidates[meant->index] : known[meant->index]);
    }
  }

  void check_value(const Address& address, Text value) {
    std::vector<std::string> allowed;
    for (const SectionSchema* section : sections_at(address)) {
      const KeySchema* row = section->keys.match(address.key);
      if (row == nullptr) continue;
      if (row->one_of.empty()) return;
      allowed.insert(allowed.end(), row->one_of.begin(), row->one_of.end());
    }
    const auto fits = [value](const std::string& choice) { return overlaps(value, choice); };
    if (sentence_ || allowed.empty() || value.empty() || compiled_.own_names.contains(value) ||
        std::ranges::any_of(allowed, fits))
      return;
    const std::string hint = did_you_mean(value, {allowed.begin(), allowed.end()});
    sentence_ = formatted(
        "the game knows no {} of \"{}\".{}", address.key, value,
        hint.empty() ? " If it is meant, list it in own_names." : hint + " If not, list it in own_names.");
  }

  const engine::Compiled& compiled_;
  const Schemas& schemas_;
  std::map<size_t, Address> variables_;
  std::map<const expr::Definition*, Address> definitions_;
  std::deque<std::string> kept_;
  std::optional<std::string> sentence_;
};

}  // namespace

std::optional<engine::Typo> find_typo(const engine::Rule& rule, const engine::Compiled& compiled,
                                      const Schemas& schemas) {
  return Walker(compiled, schemas).find_typo(rule);
}

}  // namespace scrutineer::schema
