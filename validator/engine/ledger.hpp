#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/compiled.hpp"
#include "engine/target.hpp"
#include "expr/context.hpp"
#include "expr/lists.hpp"

namespace scrutineer::engine {

/// What one pass over one target has found, what it could not check, and which faults explain others.
class Ledger {
 public:
  Ledger(const Policy& settings, const Target& opened);

  const Policy& policy;
  const Compiled& compiled;
  const Target& target;
  expr::Context context;

  struct Record {
    size_t entry = 0;
    Finding finding;
    /// The worst finding that this one masks, if that is worse than itself.
    std::string consequence;
    /// Further places where the same rule met the same cause.
    size_t repeats = 0;
    /// How many of the finding's items are failures of its own `for`. They come first.
    size_t own_items = 0;
    /// The first record of the same rule and subject. Baselines of format 1 know them all as that one.
    size_t leader = 0;
    bool lowered = false;
  };

  std::vector<Record> records;
  /// By entry.
  std::vector<const char*> not_checked;
  std::vector<bool> applied;
  std::vector<bool> matched;  ///< Some subject passed its `where`.
  /// How many findings each settings file had ignored.
  std::map<std::string_view, size_t> ignored;

  bool is_on(size_t entry) const { return !policy.adjustment(entry).off; }
  void skip(size_t entry, const char* cause);
  /// A further context with the same target and parameters, whose cached lists are its own.
  expr::Context new_context() const;
  /// Restarts the step budget.
  void begin_rule();

  /// A finding about `subject`, placed at `place`, or at the target where that has no place.
  Finding draft(const Verdict& verdict, std::string message, const expr::Value& subject,
                const expr::Value& place) const;

  /// The record that explains something on the trail, or the near-miss of a failed look-up on it.
  std::optional<size_t> cause_among(std::span<const expr::Value> trail);
  const std::optional<expr::Hint>& hint(const expr::Miss& miss);

 private:
  /// Nothing else raises a finding.
  friend class RuleRunner;

  /// Folds a finding into the record of its cause.
  void mask(size_t cause, size_t entry, Finding finding);
  /// Empty when the settings ignore the finding.
  std::optional<size_t> add(size_t entry, Finding finding);
  /// One of the things that the record's rule found of its subject. False when the settings ignore it.
  bool add_item(size_t record, Finding item);
  /// Marks an object, a failed look-up or each item of a list as covered by the record.
  void explain(const expr::Value& value, size_t record);
  /// Gives the finding the level of the settings. False when they ignore it.
  bool admit(size_t entry, Finding& finding);

  using MissKey = std::pair<const void*, std::string>;

  std::optional<size_t> cause_of(expr::Value value) const;
  std::optional<expr::Hint> search_hint(const expr::Miss& miss);

  std::unordered_map<const void*, std::vector<std::pair<const expr::ObjectType*, size_t>>> explained_;
  std::map<MissKey, size_t> explained_misses_;
  std::map<MissKey, std::optional<expr::Hint>> hints_;
  std::optional<expr::Hint> passing_hint_;
  size_t names_compared_ = 0;
};

/// What a fingerprint holds of a value.
std::string identity_of(const expr::Value& value);

/// The same for a subject of a target and for its copy in the twin.
std::string twin_identity(const Location& location, std::string_view subject);

// Causes of rules not being checked, beside those that the model gives.
inline constexpr const char* already_reported = "faults already reported";
inline constexpr const char* out_of_steps = "the step budget";

}  // namespace scrutineer::engine
