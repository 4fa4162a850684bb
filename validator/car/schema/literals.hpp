#pragma once

#include "car/schema/schema.hpp"

namespace scrutineer::schema {

/// The first file, section or key in a rule that is a near-miss of one that the schemas know, or the first
/// value that is not in its key's `one_of`.
std::optional<engine::Typo> find_typo(const engine::Rule& rule, const engine::Compiled& compiled,
                                      const Schemas& schemas);

}  // namespace scrutineer::schema
