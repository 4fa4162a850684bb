#pragma once

#include "io/byte_reader.hpp"
#include "scene/formats/kn5.hpp"

// Nearly all of a model's time is spent here: one pass, in pieces that stay in the cache.
namespace scrutineer::formats {

void read_vertices(io::ByteReader& reader, Kn5Mesh& mesh, bool skinned, Geometry geometry);
void read_indices(io::ByteReader& reader, Kn5Mesh& mesh, Geometry geometry);

}  // namespace scrutineer::formats
