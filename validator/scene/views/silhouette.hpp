#pragma once

#include <array>
#include <vector>

#include "core/portrait.hpp"

namespace scrutineer::views {

using FlatTriangle = std::array<Portrait::Point, 3>;

/// Closed outlines of all that the triangles cover, and of its holes, true to about 1% of its size.
/// Corners must be finite.
std::vector<Portrait::Line> silhouette(const std::vector<FlatTriangle>& triangles);

}  // namespace scrutineer::views
