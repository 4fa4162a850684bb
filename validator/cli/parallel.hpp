#pragma once

#include <functional>

#include "cli/options.hpp"

namespace scrutineer::cli {

inline constexpr Option jobs_option{"jobs", "N",
                                    "how many cars to work on at once; by default one a processor"};

size_t jobs_of(const Arguments& arguments);

/// Calls `work` with each index below `count`, showing progress. Rethrows what the lowest index threw.
void for_each_index(size_t count, size_t jobs, const std::function<void(size_t)>& work);

}  // namespace scrutineer::cli
