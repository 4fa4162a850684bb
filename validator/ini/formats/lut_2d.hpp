#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::formats {

/// A 2D LUT of CSP's: a grid of numbers whose first row and first column are its axes.
/// Every view points into the text that was read.
struct Lut2d {
  std::vector<std::string_view> across;
  std::vector<std::string_view> down;
  std::vector<std::string_view> cells;
};

/// Throws ReadError past the limit on lines.
Lut2d read_lut_2d(std::string_view text);

}  // namespace scrutineer::formats
