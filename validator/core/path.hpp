#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8 text with forward slashes on every system. Nothing here touches a disk.
namespace scrutineer {

std::string join_path(std::string_view folder, std::string_view name);
std::string_view file_name(std::string_view path);
std::string_view parent_path(std::string_view path);
std::string_view file_stem(std::string_view path);

/// Lower case and without its dot.
std::string file_extension(std::string_view path);
/// The same, with its case as it is.
std::string_view written_extension(std::string_view path);

/// True for the folder itself too.
bool is_within(std::string_view path, std::string_view folder);

/// `path` as seen from `folder`, both absolute; "." when they are the same.
std::string relative_path(std::string_view path, std::string_view folder);

/// Whether one of the patterns matches this path or a folder above it, ignoring case.
bool matches_any(std::string_view path, const std::vector<std::string>& patterns);

/// Whether a file can have this name on every system. It then holds no folder either.
bool is_portable_name(std::string_view name);

/// Resolves `.`, `..` and backslashes in an untrusted path. Empty when it is absolute or climbs out.
std::optional<std::string> confined_path(std::string_view path);

}  // namespace scrutineer
