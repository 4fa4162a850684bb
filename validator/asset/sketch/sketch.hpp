#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "asset/sketch/drawing.hpp"

namespace scrutineer::sketch {

/// One file of a sketch.
struct SketchedFile {
  /// The file itself, or for a binary format its outline.
  std::string text;
  /// Applied to the bytes in order. With "text", `text` is never taken for an outline.
  std::vector<std::string> conversions;
  /// The line above `text`.
  Origin origin;
};

/// A whole folder as readable text, by path. docs/rule-examples.md describes the format.
using Sketch = std::map<std::string, SketchedFile>;

/// Splits the text at its `--- path ---` headings. `name` is for messages. Throws UsageError.
Sketch parse_sketch(const std::string& name, std::string_view text);

/// The paths that a heading stands for: one, or one for each number of a range.
/// Throws UsageError for a path that would leave the folder.
std::vector<std::string> sketched_paths(std::string_view heading, const Origin& origin);

/// The bytes of each file, by path. `folder_name` is that of the folder that they will lie in. Throws
/// UsageError.
std::map<std::string, std::string> build(const Sketch& sketch, std::string_view folder_name,
                                         const FileTypes& file_types);

}  // namespace scrutineer::sketch
