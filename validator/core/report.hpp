#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/finding.hpp"

namespace scrutineer {

struct Portrait;

/// Rules that could not be decided, and why.
struct NotChecked {
  std::string cause;
  std::vector<const RuleInfo*> rules;
};

/// The outcome for one car, lap or package.
struct TargetReport {
  std::string kind;  ///< A noun: "car".
  std::string name;
  std::string path;                  ///< Its folder or file.
  std::string anchor;                ///< A file of it that exists.
  std::vector<std::string> remarks;  ///< What was assumed, such as an inferred car id.
  std::vector<Finding> findings;     ///< Worst first, then by place.
  std::vector<NotChecked> not_checked;
  std::vector<const RuleInfo*> applied;      ///< Every rule that had a subject here. Filled only on request.
  std::shared_ptr<const Portrait> portrait;  ///< Filled only on request.
  Level fail_on = Level::warning;
  bool strict = false;

  bool fails(const Finding& finding) const { return finding.level >= fail_on; }
  bool failed() const;
};

/// Everything that a report writer is given.
struct Report {
  std::vector<TargetReport> targets;
  std::vector<std::string> remarks;                      ///< About the whole run.
  std::vector<std::shared_ptr<const void>> rule_owners;  ///< Keeps each RuleInfo alive.

  bool failed() const;
};

struct Totals {
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;
  size_t not_checked = 0;  ///< Rules, counted once for each target.

  void add(const TargetReport& target);
};

Totals totals(const Report& report);

}  // namespace scrutineer
