#include "engine/rule_set.hpp"

#include <array>

#include "core/text.hpp"
#include "engine/built_in_packs.hpp"
#include "engine/loader.hpp"

namespace scrutineer::engine {

RuleSet::RuleSet(const std::vector<PackText>& further_packs, BuiltIns built_ins)
    : compiled_(std::make_unique<Compiled>()) {
  std::vector<Toml> packs = built_ins == BuiltIns::included ? built_in_packs() : std::vector<Toml>();
  for (const PackText& pack : further_packs) packs.push_back(parse_toml(pack.path, pack.text));

  for (Toml& pack : packs) {
    pack.allow_only({"params", "rule", "check", "ini", "example"});
    if (const Toml* params = pack.find("params")) load_params(*params, *compiled_);
  }
  using Step = std::pair<std::string_view, void (*)(const Toml&, Compiled&)>;
  for (const auto& [name, load] :
       std::array<Step, 3>{{{"rule", load_rule}, {"check", load_schema_check}, {"ini", load_file_schema}}}) {
    for (const Toml& pack : packs) {
      const Toml* tables = pack.find(name);
      if (tables == nullptr) continue;
      for (const Toml& table : tables->table()) load(table, *compiled_);
    }
  }
}

RuleSet::~RuleSet() = default;

const std::vector<RuleEntry>& RuleSet::entries() const { return compiled_->entries; }

const RuleEntry* RuleSet::find(std::string_view id) const {
  const auto found = compiled_->entry_by_id.find(id);
  return found == compiled_->entry_by_id.end() ? nullptr : &compiled_->entries[found->second];
}

std::vector<ParamEntry> RuleSet::params() const {
  std::vector<ParamEntry> entries;
  for (const expr::Declaration& declared : compiled_->params) {
    const Policy::Param& value = compiled_->param_defaults[entries.size()];
    std::vector<std::string> items = value.texts;
    for (const double number : value.numbers) {
      items.push_back(declared.type.item() == expr::number_type ? format_number(number)
                      : number != 0                             ? "true"
                                                                : "false");
    }
    entries.push_back({declared.name, join(items, ", ")});
  }
  return entries;
}

bool RuleSet::is_script_name(std::string_view file_name) const {
  const FileSchema* schema = compiled_->file_by_name.match(lower(file_name));
  return schema != nullptr && schema->dialect == FileSchema::Dialect::game;
}

}  // namespace scrutineer::engine
