#include "scene/formats/kn5_vertices.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace scrutineer::formats {
namespace {

constexpr size_t plain_stride = 44;
constexpr size_t skinned_stride = 76;
constexpr size_t piece_bytes = 64 << 10;

using Floats = float __attribute__((vector_size(16)));
using Indices = uint16_t __attribute__((vector_size(16)));

template <typename T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

void measure_finite_positions(std::string_view piece, size_t stride, Kn5Mesh& mesh) {
  for (size_t at = 0; at < piece.size(); at += stride) {
    const auto point = load<Point>(piece.data() + at);
    if (std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2])) {
      mesh.bounds.add(point);
    } else {
      ++mesh.non_finite_vertices;
    }
  }
}

void measure_positions(std::string_view piece, size_t stride, Kn5Mesh& mesh) {
  // The fourth lane holds a part of the normal, and is never looked at.
  auto low = load<Floats>(piece.data());
  Floats high = low;
  Floats poison{};
  for (size_t at = 0; at < piece.size(); at += stride) {
    const auto point = load<Floats>(piece.data() + at);
    low = point < low ? point : low;
    high = point > high ? point : high;
    poison += point * 0.0F;
  }
  if (std::isnan(poison[0] + poison[1] + poison[2])) return measure_finite_positions(piece, stride, mesh);
  mesh.bounds.add(Box{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}});
}

void measure_weights(std::string_view piece, Kn5Mesh& mesh) {
  const auto bone_count = static_cast<float>(mesh.bones.size());
  for (size_t at = 0; at < piece.size(); at += skinned_stride) {
    const auto skin = load<std::array<float, 8>>(piece.data() + at + plain_stride);
    bool weighted = false;
    bool stray = false;
    for (size_t slot = 0; slot < 4; ++slot) {
      const bool used = skin[slot] > 0 && skin[4 + slot] >= 0;
      weighted |= used;
      stray |= used && skin[4 + slot] >= bone_count;
    }
    mesh.unweighted_vertices += weighted ? 0 : 1;
    mesh.stray_bone_vertices += stray ? 1 : 0;
  }
}

uint16_t highest_index(std::string_view piece) {
  Indices lanes{};
  size_t at = 0;
  for (; at + sizeof lanes <= piece.size(); at += sizeof lanes) {
    const auto indices = load<Indices>(piece.data() + at);
    lanes = indices > lanes ? indices : lanes;
  }
  uint16_t highest = 0;
  for (size_t lane = 0; lane < 8; ++lane) highest = std::max(highest, uint16_t{lanes[lane]});
  for (; at < piece.size(); at += 2) highest = std::max(highest, load<uint16_t>(piece.data() + at));
  return highest;
}

template <typename Visit>
void for_each_piece(io::ByteReader& reader, size_t count, size_t stride, Visit visit) {
  while (count > 0) {
    const size_t taken = std::min(count, piece_bytes / stride);
    visit(reader.bytes(taken * stride));
    count -= taken;
  }
}

template <typename T>
void keep(std::string_view piece, size_t stride, std::vector<T>& kept) {
  for (size_t at = 0; at < piece.size(); at += stride) kept.push_back(load<T>(piece.data() + at));
}

}  // namespace

void read_vertices(io::ByteReader& reader, Kn5Mesh& mesh, bool skinned, Geometry geometry) {
  const size_t stride = skinned ? skinned_stride : plain_stride;
  mesh.vertex_count = reader.count(stride, "vertices");
  for_each_piece(reader, mesh.vertex_count, stride, [&](std::string_view piece) {
    measure_positions(piece, stride, mesh);
    if (skinned) measure_weights(piece, mesh);
    if (geometry == Geometry::keep) keep(piece, stride, mesh.positions);
  });
}

void read_indices(io::ByteReader& reader, Kn5Mesh& mesh, Geometry geometry) {
  mesh.index_count = reader.count(2, "indices");
  for_each_piece(reader, mesh.index_count, 2, [&](std::string_view piece) {
    mesh.highest_index = std::max<uint32_t>(mesh.highest_index, highest_index(piece));
    if (geometry == Geometry::keep) keep(piece, 2, mesh.indices);
  });
}

}  // namespace scrutineer::formats
