#pragma once

#include <map>
#include <string>
#include <vector>

#include "asset/file_types.hpp"
#include "asset/sketch/outline.hpp"

namespace scrutineer::sketch {

/// The outline of one binary file, and what turning it into bytes may need.
struct Drawing {
  const std::string& path;
  const Origin& origin;
  const std::vector<Line>& lines;
  Budget& budget;
  std::string_view folder_name;
  /// The files made so far. Archives are made last.
  std::map<std::string, std::string>& files;
};

std::string draw_image(const Drawing& drawing);
/// An image as the options `size` and `format` describe it. The format is by default the name's extension.
std::string image_bytes(const Line& line, std::string_view name, Budget& budget);

}  // namespace scrutineer::sketch
