#include "engine/rule_set.hpp"

#include <array>

#include "core/text.hpp"
#include "engine/loader.hpp"
#include "engine/typos.hpp"

namespace scrutineer::engine {

RuleSet::RuleSet(TargetKinds kinds, std::span<const Toml> built_in_packs,
                 const std::vector<PackText>& further_packs, Compilation compilation)
    : compiled_(std::make_unique<Compiled>(Compiled{.kinds = std::move(kinds), .compilation = compilation})) {
  std::vector<Toml> packs(built_in_packs.begin(), built_in_packs.end());
  for (const Toml& pack : packs) compiled_->built_in_files.insert(pack.file.data());
  for (const PackText& pack : further_packs)
    packs.push_back(compiled_->further_packs.emplace_back(pack.path, pack.text).root());
  std::vector<std::string_view> tables{"own_names", "withdrawn", "params", "choices", "table",
                                       "define",    "rule",      "given",  "example"};
  for (const TargetKind* kind : compiled_->kinds)
    tables.insert(tables.end() - 2, kind->tables.begin(), kind->tables.end());
  std::vector<std::string_view> built_in_tables = tables;
  built_in_tables.insert(built_in_tables.end(), {"renamed", "merged", "withdrawn_params"});
  for (const Toml& pack : packs) {
    pack.allow_only(is_built_in(pack, *compiled_) ? built_in_tables : tables);
    load_params(pack, *compiled_);
  }
  for (const Toml* table : entries_of(packs, "table")) load_table(*table, *compiled_);
  for (const Toml* definition : entries_of(packs, "define")) load_definition(*definition, *compiled_);
  for (const Toml* rule : entries_of(packs, "rule")) load_rule(*rule, *compiled_);
  for (const TargetKind* kind : compiled_->kinds) {
    if (kind->load != nullptr) compiled_->conventions[kind] = kind->load(packs, *compiled_);
  }
  for (const Toml& pack : packs) load_former_names(pack, *compiled_);
  find_typos(packs, *compiled_);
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

const TargetKinds& RuleSet::kinds() const { return compiled_->kinds; }

const Conventions* RuleSet::conventions(const TargetKind& kind) const {
  const auto found = compiled_->conventions.find(&kind);
  return found == compiled_->conventions.end() ? nullptr : found->second.get();
}

}  // namespace scrutineer::engine
