#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/policy.hpp"
#include "engine/rule_set.hpp"
#include "engine/toml/toml.hpp"
#include "expr/checker.hpp"
#include "expr/program.hpp"

namespace scrutineer::engine {

/// Every scope starts with these two variables.
inline constexpr size_t target_slot = 0;
inline constexpr size_t subject_slot = 1;
/// In a check of a kind's own tables, `found` follows them.
inline constexpr size_t found_slot = 2;
/// The most variables that a built-in expression may need. Contexts are made before it is compiled.
inline constexpr size_t built_in_slots = 48;

/// One kind of finding, at the level that this case of it has.
struct Verdict {
  size_t entry = 0;
  Level level = Level::warning;
};

/// How a subject is judged, and what a finding about it says and offers. A check of a kind's own tables has
/// one too, without `for` and `require`, since its subjects are those that were measured and did not fit.
struct RuleBody {
  struct Let {
    size_t slot = 0;
    bool for_each_item = false;
    expr::Term value;
  };
  struct Repair {
    std::optional<expr::Term> when;
    std::optional<expr::Term> safe;
    /// What is replaced or, with `set`, what holds the part to set. Empty where the kind supplies the edits.
    std::optional<expr::Term> place;
    std::optional<expr::Term> set;
    expr::Term text;
  };

  std::vector<Let> lets;
  std::optional<expr::Term> where;
  expr::Term message;
  /// The first that holds gives the level.
  std::vector<std::pair<Level, expr::Term>> levels;
  std::optional<Repair> repair;

  std::optional<expr::Term> items;
  size_t item_slot = 0;
  /// Items that fail in different places are one finding all the same.
  bool together = false;
  expr::Term require;
  std::optional<expr::Term> at;
  std::vector<expr::Term> explains;
  /// What to say of a failed look-up's near-miss: use its name, give it the name wanted, or nothing.
  enum class Suggest { name, rename, nothing };
  Suggest suggest = Suggest::name;
  std::vector<std::string> used_params;
};

struct RuleHead {
  expr::Term each;
  Lazy<RuleBody> body;
};

struct Rule {
  /// Causes come before what they would cause. By the last phase, every file that anything needs is read.
  enum class Phase { explaining, ordinary, last };

  size_t entry = 0;
  const TargetKind* target = nullptr;
  Phase phase = Phase::ordinary;
  Lazy<RuleHead> head;
  /// Why the rule cannot mean what it says, and so is never checked.
  std::string typo;
};

/// All that the packs define.
struct Compiled {
  TargetKinds kinds;
  Compilation compilation = Compilation::at_once;
  /// The built-in packs are constant data, and need no keeping.
  std::deque<TomlFile> further_packs;
  std::deque<RuleInfo> infos;
  std::vector<RuleEntry> entries;
  std::map<std::string, size_t, std::less<>> entry_by_id;

  /// The built-in ones come first. Of two with one name, users' packs and settings mean the later.
  std::vector<expr::Declaration> params;
  size_t built_in_params = 0;
  std::vector<Policy::Param> param_defaults;

  /// In the same order.
  std::vector<std::shared_ptr<const expr::Table>> tables;
  size_t built_in_tables = 0;

  std::vector<expr::NamedDefinition> built_in_definitions;
  std::vector<expr::NamedDefinition> own_definitions;
  std::unique_ptr<expr::CommonTerms> common_terms = std::make_unique<expr::CommonTerms>();
  std::vector<Rule> rules;
  /// The only texts that a field can give, by "type.field".
  std::map<std::string, std::vector<std::string>, std::less<>> choices;
  /// Names that users' packs declare as meant, however near to a known one.
  std::set<std::string, std::less<>> own_names;
  /// Ids that no rule has any longer, and that settings may still name.
  std::vector<std::string> withdrawn;
  std::set<std::string, std::less<>> withdrawn_params;
  /// The aliases that stood for only a part of their rule.
  std::set<std::string, std::less<>> merged;
  /// By address, since a user's pack may have the same path.
  std::set<const char*> built_in_files;
  /// Sentences for every report, on parts of packs that have no effect.
  std::vector<std::string> remarks;
  std::map<const TargetKind*, std::unique_ptr<const Conventions>> conventions;
  /// The most variables that any expression needs.
  size_t slots = built_in_slots;
};

}  // namespace scrutineer::engine
