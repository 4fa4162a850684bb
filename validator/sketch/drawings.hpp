#pragma once

#include <map>

#include "sketch/outline.hpp"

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

// Each gives the bytes of a file, or throws UsageError. docs/rule-examples.md describes the outlines.
std::string draw_kn5(const Drawing& drawing);
std::string draw_knh(const Drawing& drawing);
std::string draw_ksanim(const Drawing& drawing);
std::string draw_image(const Drawing& drawing);
std::string draw_bank(const Drawing& drawing);
std::string draw_acd(const Drawing& drawing);
std::string draw_lap(const Drawing& drawing);
std::string draw_kspkg(const Drawing& drawing);

/// An image as the options `size` and `format` describe it. The format is by default the name's extension.
std::string image_bytes(const Line& line, std::string_view name, Budget& budget);

}  // namespace scrutineer::sketch
