#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "engine/target.hpp"

namespace scrutineer::engine {

struct PackText {
  std::string path;  ///< For messages.
  std::string text;
};

struct RuleEntry {
  const RuleInfo* info = nullptr;
  bool built_in = false;
  std::string pack;  ///< The path of the pack that defines it.
  /// For the ids that a kind's own tables give rise to, FAMILY/CHECK, the check that they share.
  std::string shared_check;
  std::vector<std::string> aliases;
  std::vector<std::string> params;
  std::optional<Fix> fix;  ///< Title and safety only.
};

struct ParamEntry {
  std::string name;
  std::string value;  ///< As `[params]` of scrutineer.ini would write it.
};

/// When the expressions of the built-in packs are parsed and type-checked. Those of other packs never wait.
/// Waiting saves a quarter of the work of checking one car.
enum class Compilation {
  /// As each is first needed. RuleEntry::params is then not complete.
  on_demand,
  at_once,
};

/// The built-in packs and any further packs, loaded and type-checked. Safe to share.
class RuleSet {
 public:
  /// What the built-in packs view must outlive this. Throws UsageError with file, line and a suggestion.
  RuleSet(TargetKinds kinds, std::span<const Toml> built_in_packs, const std::vector<PackText>& further_packs,
          Compilation compilation = Compilation::at_once);
  ~RuleSet();

  /// Rules in pack order, then the ids of the kinds' own tables.
  const std::vector<RuleEntry>& entries() const;
  /// By id or alias.
  const RuleEntry* find(std::string_view id) const;
  std::vector<ParamEntry> params() const;
  const TargetKinds& kinds() const;
  /// Null for a kind that has none.
  const Conventions* conventions(const TargetKind& kind) const;

  const Compiled& compiled() const { return *compiled_; }

 private:
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace scrutineer::engine
