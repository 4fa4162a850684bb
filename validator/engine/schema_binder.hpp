#pragma once

#include "engine/ledger.hpp"
#include "model/car.hpp"

namespace scrutineer::engine {

struct BoundKey {
  const model::Key* key = nullptr;
  const KeySchema* schema = nullptr;
};

struct BoundSection {
  const model::Section* section = nullptr;
  const SectionSchema* schema = nullptr;
  size_t first_key = 0;
  size_t end_key = 0;
};

/// Numbered sections that the game never reaches, since the one before them is missing.
struct Gap {
  const SectionSchema* schema = nullptr;
  int missing_index = 0;
  std::vector<const model::Section*> lost;
};

/// What the game reads of one script, each part with its row.
struct BoundScript {
  const model::Script* script = nullptr;
  const FileSchema* schema = nullptr;
  std::vector<BoundSection> sections;
  std::vector<BoundKey> keys;
  std::vector<Gap> gaps;
};

/// Opens the car's files that have a schema, and marks in them what is known, skipped or a near-miss.
/// It reports nothing; rules then see the marks.
std::vector<BoundScript> bind_schemas(model::Car& car, Ledger& ledger);

/// Evaluates a schema's `when` on a file or section. One that is not given holds.
bool holds(const std::optional<expr::Term>& when, const expr::Value& subject, Ledger& ledger);

}  // namespace scrutineer::engine
