#pragma once

#include <vector>

#include "io/byte_reader.hpp"
#include "scene/formats/kn5.hpp"

// Nearly all of a model's time is spent here: one pass, in pieces that stay in the cache.
namespace scrutineer::formats {

/// Measures one mesh after another. It keeps only the vertices that 16-bit indices can reach, 3 MB at most.
class MeshReader {
 public:
  MeshReader(io::ByteReader& reader, Geometry geometry) : reader_(reader), geometry_(geometry) {}

  /// Reads the vertices and indices. `top_line` is null for a mesh that is not shown.
  void read(Kn5Mesh& mesh, bool skinned, const Matrix& world, TopLine* top_line);

  using Floats = float __attribute__((vector_size(16)));

  struct Corner {
    Floats position;
    Floats normal;
    /// Two scrambles of the position, for the checksum of the edges.
    uint32_t from;
    uint32_t to;
    uint32_t is_left;  ///< Of the car's centre line.
  };

 private:
  io::ByteReader& reader_;
  Geometry geometry_;
  std::vector<Corner> corners_;
};

}  // namespace scrutineer::formats
