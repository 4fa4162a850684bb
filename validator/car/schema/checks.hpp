#pragma once

#include "car/schema/binder.hpp"
#include "car/schema/mismatch.hpp"

namespace scrutineer::schema {

using engine::Ledger;

/// Finds what the schemas require and the car lacks, and each value that does not fit its row.
void check_schemas(const model::Car& car, const Schemas& schemas, const Binding& binding, Ledger& ledger);

/// The lists that references search, each evaluated once.
class References {
 public:
  References(const model::Car& car, const Schemas& schemas, Ledger& ledger)
      : car_(car), schemas_(schemas), ledger_(ledger), lists_(schemas.checks.size()) {}

  void check(const BoundKey& bound);

 private:
  expr::Value among(size_t reference);
  expr::Value resolve(const KeySchema& row, std::string_view name);
  void submit(const BoundKey& bound, const std::vector<std::pair<std::string_view, expr::Value>>& unresolved,
              size_t asked);

  const model::Car& car_;
  const Schemas& schemas_;
  Ledger& ledger_;
  std::vector<std::optional<expr::Value>> lists_;
};

/// A mismatch, with the check that is to judge it. The rest is as in an engine::Measurement.
struct Candidate {
  Verdict verdict;
  expr::Value subject;
  Mismatch found;
  std::vector<expr::Value> about;
  std::vector<Edit> edits;
  std::string identity;
};

/// Hands it to the rule runner. False when its check's `where` passes it over.
bool submit(const Candidate& candidate, Ledger& ledger);

/// Replaces `part`, which is a view into the script's text.
Edit edit_of(const model::Script& script, std::string_view part, std::string text);

}  // namespace scrutineer::schema
