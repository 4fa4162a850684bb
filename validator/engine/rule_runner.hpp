#pragma once

#include "engine/ledger.hpp"

namespace scrutineer::engine {

void run_rule(const Rule& rule, Ledger& ledger);

/// " (And 3 more.)", for the failures of a `for` after the first. Nothing for 0.
std::string and_more(size_t count);

/// Failures of one `for` are counted no further than this, since a range can have billions.
inline constexpr size_t most_counted_failures = 1000;

}  // namespace scrutineer::engine
