#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/rule_set.hpp"

namespace scrutineer::engine {

/// A rule set as settings adjust it. Later calls win. Each setter throws a UsageError that names the cause
/// and suggests a spelling; the caller adds the file and line. Once set up, it is safe to share.
class Policy {
 public:
  explicit Policy(std::shared_ptr<const RuleSet> rules);

  /// The settings file that the calls from now on come from, as a verdict is to name it.
  std::string source;

  /// `rule` is an id, an alias or a pattern such as `collider/*`. `level` is a level or "off".
  void set_level(std::string_view rule, std::string_view level);
  /// The entries that such a `rule` stands for. None for an id that was withdrawn, or merged into a wider
  /// rule.
  std::vector<size_t> matching(std::string_view rule) const;
  /// A list is written with commas.
  void set_param(std::string_view name, std::string_view value);
  /// `path_pattern` is matched against absolute paths and the folders above them, ignoring case;
  /// `subject_pattern`, if not empty, against a finding's subject and its part.
  void ignore(std::string_view rule, const std::string& path_pattern, const std::string& subject_pattern);

  /// Switches a rule off that another policy runs, so that no verdict calls it waived.
  void leave_out(size_t entry) { adjustments_[entry] = {.off = true, .is_left_out = true}; }

  /// Whether a finding that another one explains becomes an item of it.
  bool folds_consequences = true;

  /// Whether `; scrutineer: ignore RULE` on a line, or alone on the line above, is obeyed.
  bool ignore_comments = true;

  const std::shared_ptr<const RuleSet>& rules() const { return rules_; }
  std::optional<double> number_param(std::string_view name) const;
  /// The value of a built-in parameter that is a list of texts.
  const std::vector<std::string>& texts_param(std::string_view name) const;

  /// For `rules test`: the entry whose `where` is taken to hold.
  std::optional<size_t> unguarded;

  struct Ignored {
    std::string path;
    std::string subject;
    std::string source;
  };
  struct Adjustment {
    bool off = false;
    bool is_left_out = false;
    std::optional<Level> level;
    std::string level_source;
    std::vector<Ignored> ignored;
  };

  /// By index into RuleSet::entries().
  const Adjustment& adjustment(size_t entry) const { return adjustments_[entry]; }
  /// What has the finding ignored, if anything: a settings file, or comments.
  std::optional<std::string_view> ignores(size_t entry, const Finding& finding) const;

  struct Param {
    std::vector<double> numbers;
    std::vector<std::string> texts;
    std::string source;  ///< Empty for the default.
    /// The numbers or texts as rules see them.
    std::shared_ptr<const expr::List> items;

    void make_items(expr::Type type);
  };

  /// In the order of RuleSet::params().
  const std::vector<Param>& params() const { return params_; }

  /// Sentences for the report, on settings that no longer have an effect.
  const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  void remark(std::string_view sentence);
  std::vector<size_t> entries_to_adjust(std::string_view rule);

  std::shared_ptr<const RuleSet> rules_;
  std::vector<Adjustment> adjustments_;
  std::vector<Param> params_;
  std::vector<std::string> remarks_;
};

}  // namespace scrutineer::engine
