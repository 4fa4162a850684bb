#pragma once

#include "engine/ledger.hpp"

// Every finding is raised here.
namespace scrutineer::engine {

void run_rule(const Rule& rule, Ledger& ledger, bool every_fix);

/// A subject that does not fit one of a kind's own tables. Whether that is a fault is for a check to say.
struct Measurement {
  struct Item {
    std::string_view name;
    expr::Value found;
  };

  expr::Value subject;
  /// What the check's expressions know as `found`.
  expr::Value found;
  /// What a finding covers from now on. An earlier finding that covers any of it is its cause.
  std::span<const expr::Value> about;
  /// For a fix that does not say itself what to replace.
  std::span<const Edit> edits;
  /// In place of the subject's own identity.
  std::string_view identity;
  /// Each is worded by itself too, so that a baseline sees a further one.
  std::vector<Item> items;
  /// How many items the message does not name.
  size_t unnamed_items = 0;
};

/// False when the check's `where` passes the subject over.
bool run_check(const RuleBody& check, Verdict verdict, const Measurement& measured, Ledger& ledger);

}  // namespace scrutineer::engine
