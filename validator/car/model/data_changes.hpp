#pragma once

#include "car/model/car.hpp"
#include "core/comparison.hpp"

namespace scrutineer::views {

/// Adds the keys, LUTs and other data files that the game would read differently. Comments, order, line ends
/// and the spelling of a number are no change. Each file's name gets `prefix` before it.
void compare_data(const model::Car& old_car, const model::Car& new_car, std::string_view prefix,
                  CarChanges& changes);

/// The same for one data file and its other version: whether there is any such change.
bool has_other_values(const model::Car& car, const model::File& before, const model::File& after);

/// A hash of each data file as compare_data() sees it, by which a car is known again under another name.
std::vector<uint64_t> data_digests(const model::Car& car);

}  // namespace scrutineer::views
