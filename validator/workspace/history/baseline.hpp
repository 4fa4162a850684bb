#pragma once

#include <compare>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/report.hpp"
#include "engine/rule_set.hpp"

namespace scrutineer::workspace {

/// Findings that are known, and are not to be reported again.
class Baseline {
 public:
  /// Only the level and the fingerprint are compared. The rest is for the reader of a diff.
  struct Entry {
    std::string target;
    std::string file;
    std::string rule;
    std::string subject;
    Level level = Level::warning;
    std::string fingerprint;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the code that this stands for.
    auto operator<=>(const Entry&) const = default;
  };

  Baseline() = default;
  /// Throws UsageError with file, line and the remedy.
  Baseline(const std::string& shown_file, std::string_view text);

  /// Whether the text starts as a baseline does.
  static bool is_one(std::string_view text);

  std::set<Entry> entries() const;
  std::string text() const;
  std::vector<std::string> targets() const;
  void forget(const std::string& target) { by_target_.erase(target); }

  /// Replaces the entries of these targets, apart from those of rules that could not be checked.
  void record(const std::vector<TargetReport*>& targets);
  /// Takes the known findings out, unless they got worse, and returns their number. The new items of a known
  /// finding take its place. `target` is the path of their target.
  size_t hide_known(const std::string& target, std::vector<Finding>& findings) const;

  /// Moves the entries of renamed rules to the ids and fingerprints that they have today.
  void follow_aliases(const TargetReport& target, const engine::RuleSet& rules);
  /// Whether any of these targets has entries of format 1, which hide later faults of their subject too.
  bool has_coarse_entries(const std::vector<TargetReport*>& targets) const;
  /// The entries of these targets that were looked for and not found.
  std::vector<Entry> stale(const std::vector<TargetReport*>& targets) const;

 private:
  using Entries = std::map<std::string, Entry>;  ///< By fingerprint.

  std::map<std::string, Entries> by_target_;
};

}  // namespace scrutineer::workspace
