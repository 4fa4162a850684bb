#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/finding.hpp"

namespace scrutineer::engine {

struct PackText {
  std::string path;  ///< For messages.
  std::string text;
};

struct RuleEntry {
  const RuleInfo* info = nullptr;
  std::string pack;  ///< The path of the pack that defines it.
  /// For the ids that schemas give rise to, "lights-ini/missing-key", their kind: "missing-key".
  std::string schema_check;
  std::vector<std::string> aliases;
  std::vector<std::string> params;
  std::optional<Fix> fix;  ///< Title and safety only.
};

struct ParamEntry {
  std::string name;
  std::string value;  ///< As `[params]` of scrutineer.ini would write it.
};

struct Compiled;

enum class BuiltIns { included, left_out };

/// The built-in packs and schemas, and any further packs, loaded and type-checked. Safe to share.
class RuleSet {
 public:
  /// Throws UsageError with file, line and a suggestion.
  explicit RuleSet(const std::vector<PackText>& further_packs = {}, BuiltIns built_ins = BuiltIns::included);
  ~RuleSet();

  /// Rules in pack order, then the ids of the schemas.
  const std::vector<RuleEntry>& entries() const;
  /// By id or alias.
  const RuleEntry* find(std::string_view id) const;
  std::vector<ParamEntry> params() const;
  bool is_script_name(std::string_view file_name) const;

  const Compiled& compiled() const { return *compiled_; }

 private:
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace scrutineer::engine
