#pragma once

#include <string>

#include "workspace/check.hpp"
#include "workspace/plan.hpp"

// Keeps a run from writing over what it reads. Both throw UsageError.
namespace scrutineer::workspace {

/// For the request's reports and baseline.
void refuse_overwriting(Plan& plan, const CheckRequest& request);

/// An output may lie in a car, and replace an earlier one there, but no file of the car.
void refuse_overwriting_car(Plan& plan, std::string_view flag, const std::string& file);

}  // namespace scrutineer::workspace
