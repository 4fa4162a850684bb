#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/report.hpp"
#include "engine/policy.hpp"
#include "model/discovery.hpp"

namespace scrutineer::engine {

struct CheckOptions {
  /// Unset, only a bare data folder is partial.
  std::optional<bool> partial;
  std::optional<std::string> car_id;
  /// What the paths of the result are relative to. Empty leaves them as the tree gives them.
  std::string root;
  /// Fills TargetReport::applied.
  bool list_applied = false;
  /// Everything in the run, so that a lap can find its car.
  std::span<const model::Place> neighbours;
  /// Absolute paths of files that Git neither tracks nor ignores. Rules see them as `file.untracked`.
  std::vector<std::string> untracked;
};

/// Checks one car, lap, package or archive. Bad files are findings, never exceptions. Safe to call from
/// several threads. The caller sets `fail_on` and `strict`, and keeps `policy.rules()` alive.
TargetReport check(const model::Place& place, const Policy& policy, const CheckOptions& options);

struct QueryRow {
  Location location;
  std::string subject;
  std::string value;
};

/// The value of an expression for each subject in the place; none where the place has no such subjects.
/// Throws UsageError for an unknown subject or a bad expression.
std::vector<QueryRow> query(const model::Place& place, const Policy& policy, const CheckOptions& options,
                            std::string_view subject, std::string_view expression);

/// Markdown tables of the subjects, fields and functions that rules can use.
std::string describe_facts();

}  // namespace scrutineer::engine
