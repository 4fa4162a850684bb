#pragma once

#include <functional>

#include "core/report.hpp"

namespace scrutineer::workspace {

/// The level at which a finding or an item is known, by its fingerprint.
using KnownLevel = std::function<std::optional<Level>(const std::string& fingerprint)>;

/// Takes out what is known and has not got worse, and returns how many findings that was. The new items of a
/// known finding take its place.
size_t keep_new(std::vector<Finding>& findings, const KnownLevel& known);

/// The same against another version of the car, wherever that lies and whether it is packed or not.
size_t keep_new(std::vector<Finding>& findings, const std::vector<Finding>& earlier);

}  // namespace scrutineer::workspace
