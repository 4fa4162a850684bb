#pragma once

#include <string>

#include "workspace/commands/packing.hpp"

namespace scrutineer::cli {

/// Writes a data.acd unless it is up to date, and returns what to tell the user. Throws UsageError.
std::string write_and_describe(const io::FileSystem& files, const PackedData& data);

}  // namespace scrutineer::cli
