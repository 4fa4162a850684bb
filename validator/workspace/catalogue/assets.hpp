#pragma once

#include "asset/kind.hpp"
#include "asset/sketch/sketch.hpp"
#include "engine/rule_set.hpp"

namespace scrutineer::workspace {

/// Every kind of asset that the product checks.
const std::vector<const asset::Kind*>& assets();
engine::TargetKinds target_kinds();

/// The built-in packs and these, for all kinds. Throws UsageError with file, line and a suggestion.
std::shared_ptr<const engine::RuleSet> load_rules(
    const std::vector<engine::PackText>& further_packs = {},
    engine::Compilation compilation = engine::Compilation::on_demand);

/// The bytes of each file of a sketch, which may hold the binary formats of any kind. Throws UsageError.
std::map<std::string, std::string> build_sketch(const sketch::Sketch& files, std::string_view folder_name);

}  // namespace scrutineer::workspace
