#pragma once

#include <string>

#include "asset/kind.hpp"

namespace scrutineer::views {

/// A CSP config after its includes, variables and templates. Throws ReadError.
std::string show_expansion(const asset::Inspection& request, bool as_json);

}  // namespace scrutineer::views
