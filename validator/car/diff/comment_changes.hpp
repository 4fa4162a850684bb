#pragma once

#include "car/model/car.hpp"
#include "core/comparison.hpp"

namespace scrutineer::views {

/// The ignore comments that came or went. `before` is null for a car that was added.
std::vector<PartChange> changed_ignore_comments(const model::CarFolder* before,
                                                const model::CarFolder& after);

}  // namespace scrutineer::views
