#pragma once

#include <vector>

#include "io/file_system.hpp"
#include "io/machine.hpp"

namespace scrutineer::workspace {

/// Dates each entry as the newest of its sources. Content Manager takes an older date for an older version,
/// so dates must rise. A checkout's own dates mean nothing, so a file of a clean one has the date of the
/// commit. SOURCE_DATE_EPOCH sets them all, and then the result is true. Throws UsageError.
bool set_dates(const io::FileSystem& files, std::vector<io::ZipEntry>& entries);

}  // namespace scrutineer::workspace
