#pragma once

#include "asset/sketch/drawing.hpp"

namespace scrutineer::sketch {

/// A change to a file's bytes once they are made: "cut 100", "utf-16", "lfs". Throws UsageError.
std::string converted(std::string bytes, std::string_view conversion, const std::vector<Conversion>& further,
                      const Origin& origin, Budget& budget);

}  // namespace scrutineer::sketch
