#pragma once

#include <span>
#include <vector>

#include "csp/language/source.hpp"

namespace scrutineer::csp {

/// CSP's own keys that a later line of the same file overrules: in one section, or in two of one number.
std::vector<ParseWarning> find_repeats(std::span<const Statement> statements);

}  // namespace scrutineer::csp
