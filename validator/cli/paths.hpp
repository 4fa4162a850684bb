#pragma once

#include <string>
#include <string_view>

namespace scrutineer::cli {

/// An absolute path as a message gives it: from the working folder, where it lies within that.
std::string shown_path(const std::string& path);

/// The path itself if it is a folder, else the folder that holds it.
std::string folder_at(const std::string& path);

/// A path or a path pattern that a file in `folder` names, made absolute without touching the disk.
std::string anchored(std::string_view folder, std::string_view written);

/// Whether the pattern matches this absolute path or a folder above it, ignoring case.
bool matches_path(std::string_view path, std::string_view pattern);

}  // namespace scrutineer::cli
