#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "asset/space.hpp"
#include "io/source.hpp"

namespace scrutineer::formats {

struct KsanimTrack {
  std::string name;
  uint64_t offset = 0;
  uint32_t frames = 0;
  bool moves = false;  ///< Some frame differs from the first. The game ignores other tracks.
  bool finite = true;
  Matrix middle;  ///< The frame halfway through. For steering, that is straight ahead.
};

struct Ksanim {
  uint32_t version = 0;
  std::vector<KsanimTrack> tracks;
};

/// A frame of version 2. `rotation` is a quaternion: x, y, z, w.
Matrix frame_matrix(const std::array<float, 4>& rotation, const Point& translation, const Point& scale);

/// Throws ReadError.
Ksanim read_ksanim(io::Source& source);

}  // namespace scrutineer::formats
