#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace scrutineer::formats {

struct KsanimTrack {
  std::string name;
  uint64_t offset = 0;
  uint32_t frames = 0;
  bool moves = false;  ///< Some frame differs from the first. The game ignores other tracks.
  bool finite = true;
};

struct Ksanim {
  uint32_t version = 0;
  std::vector<KsanimTrack> tracks;
};

/// Throws ReadError.
Ksanim read_ksanim(io::Source& source);

}  // namespace scrutineer::formats
