#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sketch/outline.hpp"

namespace scrutineer::sketch {

/// One file of a sketch.
struct SketchedFile {
  /// The file itself, or for a binary format its outline.
  std::string text;
  /// Applied to the bytes in order. With "text", `text` is never taken for an outline.
  std::vector<std::string> treatments;
  /// The line above `text`.
  Origin origin;
};

/// A whole folder as readable text, by path. docs/rule-examples.md describes the format.
using Sketch = std::map<std::string, SketchedFile>;

/// Splits the text at its `--- path ---` headings. `name` is for messages. Throws UsageError.
Sketch parse_sketch(const std::string& name, std::string_view text);

/// A sketch of fixtures/source, such as "clean_coupe". Null where there is none.
const Sketch* find_sample(std::string_view name);

/// The paths that a heading stands for: one, or one for each number of a range.
/// Throws UsageError for a path that would leave the folder.
std::vector<std::string> sketched_paths(std::string_view heading, const Origin& origin);

/// The bytes of each file, by path. A data.acd is packed for `folder_name`. Throws UsageError.
std::map<std::string, std::string> build(const Sketch& sketch, std::string_view folder_name);

}  // namespace scrutineer::sketch
