#pragma once

#include <string>

#include "workspace/checking/report_needs.hpp"
#include "workspace/discovery/plan.hpp"

// Keeps a run from writing over what it reads. Both throw UsageError.
namespace scrutineer::workspace {

/// For a run's reports and its new baseline.
void refuse_overwriting(const Plan& plan, const ReportNeeds& needs,
                        const std::optional<std::string>& new_baseline);

/// An output may lie in a car, and replace an earlier one there, but no file of the car.
void refuse_overwriting_car(const Plan& plan, std::string_view flag, const std::string& file);

}  // namespace scrutineer::workspace
