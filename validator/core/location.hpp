#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace scrutineer {

struct Location {
  /// A file that exists. Absolute during a run, relative to the root in a Report.
  std::string path;
  /// The file inside `path`, when that is an archive. Lines and offsets then count within it.
  std::string inner;
  /// From 1, in characters, the end exclusive. 0 where there is no line.
  int line = 0;
  int column = 0;
  int end_column = 0;
  /// The text of that line, as it is in the file.
  std::string source_line;
  std::string line_above;
  /// The bytes concerned.
  std::optional<uint64_t> offset;
  uint64_t length = 0;
  /// In a model, the names from the root down, joined by '/'.
  std::string node;

  /// The line in `path` itself, for viewers that cannot look inside an archive.
  int outer_line() const { return inner.empty() ? line : 0; }
};

/// Points `file` at `part`, which must be a view into `text`. A `line` of 0 is counted here.
Location locate_text(Location file, std::string_view text, std::string_view part, int line = 0);

/// "car/data/car.ini:12:3", or "car/data.acd > car.ini:12:3".
std::string describe(const Location& location);

}  // namespace scrutineer
