#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/packed_data.hpp"
#include "workspace/settings/scope.hpp"

// From data/ to data.acd and back. Everything throws UsageError with the remedy.
namespace scrutineer::workspace {

/// One for each car of the scope that has a data folder. Writes nothing.
std::vector<PackedData> pack(const Scope& scope);

/// Writes it, reads it back, and only then replaces the old one. Returns where the old one is kept.
std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data);

/// The files to write for the one car of the scope: into its data folder, or into `out`. Writes nothing, and
/// refuses if one would replace a file that differs.
Unpacked unpack(const Scope& scope, const std::optional<std::string>& out);

}  // namespace scrutineer::workspace
