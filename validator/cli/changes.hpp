#pragma once

#include <string>

#include "cli/plan.hpp"

// Both narrow a plan to what Git shows as changed, and say so in its remarks. They throw UsageError.
namespace scrutineer::cli {

void keep_staged(Plan& plan);
void keep_changed_since(Plan& plan, const std::string& ref);

}  // namespace scrutineer::cli
