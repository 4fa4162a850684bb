#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "io/machine.hpp"
#include "io/source.hpp"

namespace scrutineer::host {

/// Streams the entries into a new file. It holds no owners or permissions, so the same entries give the same
/// bytes. Throws UsageError, which names `shown_path`.
void write_zip(const std::string& path, const std::string& shown_path,
               const std::vector<io::ZipEntry>& entries);

}  // namespace scrutineer::host
