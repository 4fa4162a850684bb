#include "scene/formats/kn5_vertices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

namespace scrutineer::formats {
namespace {

constexpr size_t plain_stride = 44;
constexpr size_t skinned_stride = 76;
constexpr size_t piece_bytes = 64 << 10;

constexpr size_t reachable_vertices = 1 << 16;
/// Just beside the seam on which the halves of a mirrored body meet.
constexpr float centre_line_x = 0.005F;
/// Metres. A smaller part, such as a badge, is no part of the top line.
constexpr double smallest_panel = 0.25;

using Floats = MeshReader::Floats;
using Corner = MeshReader::Corner;
using Indices = uint16_t __attribute__((vector_size(16)));

template <typename T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

Floats turned(Floats v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); }
float sum_of_three(Floats v) { return v[0] + v[1] + v[2]; }
Point point_of(Floats v) { return {v[0], v[1], v[2]}; }

/// The slow way, for a piece with numbers that are not finite.
void measure_finite_vertices(std::string_view piece, size_t stride, Kn5Mesh& mesh) {
  for (size_t at = 0; at < piece.size(); at += stride) {
    const auto point = load<Point>(piece.data() + at);
    if (std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2])) {
      mesh.bounds.add(point);
    } else {
      ++mesh.non_finite_vertices;
    }
    const auto [u, v] = load<std::array<float, 2>>(piece.data() + at + 2 * sizeof(Point));
    if (std::isfinite(u) && std::isfinite(v)) {
      mesh.uv_bounds.add(Point{u, v, 0});
    } else {
      ++mesh.non_finite_uvs;
    }
  }
}

void set_scrambles(Corner& corner) {
  // Adding 0 turns -0 into 0.
  const auto words = std::bit_cast<std::array<uint64_t, 2>>(corner.position + 0.0F);
  uint64_t bits = words[0] * 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 32 ^ static_cast<uint32_t>(words[1])) * 0xD6E8FEB86659FD93U;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
  corner.from = static_cast<uint32_t>(bits >> 32);
  corner.to = static_cast<uint32_t>(bits ^ bits >> 29);
}

void measure_vertices(std::string_view piece, size_t stride, const Matrix& world, std::span<Corner> corners,
                      Kn5Mesh& mesh) {
  // A vertex starts x y z nx, ny nz u v. The lanes that hold something else are never looked at.
  const Floats leftward{world.cells[0], world.cells[4], world.cells[8], 0};
  const float centre = centre_line_x - world.cells[12];
  auto low = load<Floats>(piece.data());
  auto uv_low = load<Floats>(piece.data() + sizeof(Floats));
  Floats high = low;
  Floats uv_high = uv_low;
  Floats poison{};
  Floats uv_poison{};
  uint32_t usable_normals = 0;
  Corner unreachable{};
  const size_t count = piece.size() / stride;
  for (size_t i = 0; i < count; ++i) {
    const char* vertex = piece.data() + i * stride;
    const auto point = load<Floats>(vertex);
    const auto normal = load<Floats>(vertex + sizeof(Point));
    const auto uv = load<Floats>(vertex + sizeof(Floats));
    low = point < low ? point : low;
    high = point > high ? point : high;
    uv_low = uv < uv_low ? uv : uv_low;
    uv_high = uv > uv_high ? uv : uv_high;
    poison += point * 0.0F;
    uv_poison += uv * 0.0F;
    const float squared = sum_of_three(normal * normal);
    usable_normals += squared > 0 && squared < Box::far_away ? 1 : 0;
    Corner& corner = i < corners.size() ? corners[i] : unreachable;
    // A tiny number in the spare lane would make every product slow.
    corner.position = __builtin_shufflevector(point, point, 0, 1, 2, 2);
    corner.normal = normal;
    corner.is_left = sum_of_three(corner.position * leftward) > centre ? 1 : 0;
    set_scrambles(corner);
  }
  mesh.unusable_normals += static_cast<uint32_t>(count) - usable_normals;
  if (std::isnan(sum_of_three(poison) + uv_poison[2] + uv_poison[3]))
    return measure_finite_vertices(piece, stride, mesh);
  mesh.bounds.add(Box{point_of(low), point_of(high)});
  mesh.uv_bounds.add(Box{{uv_low[2], uv_low[3], 0}, {uv_high[2], uv_high[3], 0}});
}

/// Raises the line to where a triangle, in the car's space, cuts the car's middle.
void raise_line(TopLine& line, const std::array<Point, 3>& triangle) {
  struct Cut {
    float height;
    float place;
  };
  std::array<Cut, 2> cuts{};
  size_t found = 0;
  for (size_t i = 0; i < 3; ++i) {
    const Point& a = triangle[i];
    const Point& b = triangle[(i + 1) % 3];
    if ((a[0] > centre_line_x) == (b[0] > centre_line_x)) continue;
    const float share = (centre_line_x - a[0]) / (b[0] - a[0]);
    cuts.at(found++) = {a[1] + share * (b[1] - a[1]),
                        (a[2] + share * (b[2] - a[2]) - TopLine::first_z) / TopLine::step};
  }
  const auto [back, front] = cuts[0].place < cuts[1].place ? cuts : std::array{cuts[1], cuts[0]};
  const float length = front.place - back.place;
  if (!std::isfinite(length + back.height + front.height) || length == 0) return;
  const float first = std::max(0.0F, std::ceil(back.place));
  const float last = std::min(TopLine::steps - 1.0F, front.place);
  if (first > last) return;
  for (auto i = static_cast<size_t>(first); i <= static_cast<size_t>(last); ++i) {
    const float share = (static_cast<float>(i) - back.place) / length;
    line.heights[i] = std::max(line.heights[i], back.height + share * (front.height - back.height));
  }
}

/// Sums over a mesh's triangles. They are taken about the middle of its box, so that floats are exact enough.
class TriangleSums {
 public:
  TriangleSums(std::span<const Corner> corners, const Box& box, const Matrix& world, TopLine* top_line)
      : corners_(corners), world_(world), top_line_(top_line) {
    for (size_t axis = 0; axis < 3 && !box.empty(); ++axis)
      origin_[axis] = (box.low[axis] + box.high[axis]) / 2;
  }

  /// Every index must name a corner.
  void add(std::string_view piece) {
    Floats volume{};
    Floats first{};
    Floats squares{};
    Floats products{};
    float area = 0;
    uint32_t backward = 0;
    uint32_t edges = 0;
    const Corner* corners = corners_.data();
    const Floats origin = origin_;
    const char* end = piece.data() + piece.size() / 6 * 6;
    for (const char* at = piece.data(); at != end; at += 6) {
      const Corner& p = corners[load<uint16_t>(at)];
      const Corner& q = corners[load<uint16_t>(at + 2)];
      const Corner& r = corners[load<uint16_t>(at + 4)];
      const Floats a = p.position - origin;
      const Floats b = q.position - origin;
      const Floats c = r.position - origin;
      const Floats face = turned((b - a) * turned(c - a) - turned(b - a) * (c - a));
      const float weight = std::sqrt(sum_of_three(face * face));
      const Floats all = a + b + c;
      volume += a * face;
      area += weight;
      first += all * weight;
      squares += (a * a + b * b + c * c + all * all) * weight;
      products += (a * turned(a) + b * turned(b) + c * turned(c) + all * turned(all)) * weight;
      backward += sum_of_three(face * (p.normal + q.normal + r.normal)) < 0 ? 1 : 0;
      // An edge and its twin cancel, so a closed mesh sums to 0 and no edge has to be looked up.
      edges += p.from * (q.to - r.to) + q.from * (r.to - p.to) + r.from * (p.to - q.to);
      if (((p.is_left ^ q.is_left) | (p.is_left ^ r.is_left)) != 0 && top_line_ != nullptr) [[unlikely]] {
        raise_line(*top_line_, {point_of(p.position) * world_, point_of(q.position) * world_,
                                point_of(r.position) * world_});
      }
    }
    volume_ += sum_of_three(volume);
    weight_ += area;
    first_ += first;
    squares_ += squares;
    products_ += products;
    backward_ += backward;
    edges_ += edges;
  }

  void store(Kn5Mesh& mesh) const {
    mesh.backward_triangles = backward_;
    if (!(weight_ > 0) || !std::isfinite(weight_ + volume_ + sum_of_three(squares_))) return;
    mesh.closed = edges_ == 0;
    mesh.volume = volume_ / 6;
    const Floats mean = first_ / (3 * weight_);
    const Floats own = squares_ / (12 * weight_) - mean * mean;
    const Floats shared = products_ / (12 * weight_) - mean * turned(mean);
    mesh.spread = {.area = weight_ / 2,
                   .centre = point_of(origin_ + mean),
                   .covariance = {{{own[0], shared[0], shared[2]},
                                   {shared[0], own[1], shared[1]},
                                   {shared[2], shared[1], own[2]}}}};
  }

 private:
  std::span<const Corner> corners_;
  const Matrix& world_;
  TopLine* top_line_;
  Floats origin_{};
  Floats first_{};
  Floats squares_{};
  Floats products_{};
  float volume_ = 0;
  float weight_ = 0;  ///< Twice the area.
  uint32_t backward_ = 0;
  uint32_t edges_ = 0;
};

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
    const size_t taken = std::min(count, piece_bytes / stride / 3 * 3);  // Whole triangles.
    visit(reader.bytes(taken * stride));
    count -= taken;
  }
}

template <typename T>
void keep(std::string_view piece, size_t stride, std::vector<T>& kept) {
  for (size_t at = 0; at < piece.size(); at += stride) kept.push_back(load<T>(piece.data() + at));
}

}  // namespace

void MeshReader::read(Kn5Mesh& mesh, bool skinned, const Matrix& world, TopLine* top_line) {
  const size_t stride = skinned ? skinned_stride : plain_stride;
  mesh.vertex_count = reader_.count(stride, "vertices");
  const size_t reachable = std::min<size_t>(mesh.vertex_count, reachable_vertices);
  if (corners_.size() < reachable) corners_.resize(reachable);
  const std::span<Corner> corners(corners_.data(), reachable);
  size_t done = 0;
  for_each_piece(reader_, mesh.vertex_count, stride, [&](std::string_view piece) {
    measure_vertices(piece, stride, world, corners.subspan(std::min(done, reachable)), mesh);
    done += piece.size() / stride;
    if (skinned) measure_weights(piece, mesh);
    if (geometry_ == Geometry::keep) keep(piece, stride, mesh.positions);
  });

  mesh.index_count = reader_.count(2, "indices");
  const Box placed = mesh.bounds.moved(world);
  const bool is_panel = length(difference(placed.high, placed.low)) > smallest_panel;
  TriangleSums sums(corners, mesh.bounds, world, is_panel ? top_line : nullptr);
  for_each_piece(reader_, mesh.index_count, 2, [&](std::string_view piece) {
    mesh.highest_index = std::max<uint32_t>(mesh.highest_index, highest_index(piece));
    if (mesh.highest_index < reachable) sums.add(piece);
    if (geometry_ == Geometry::keep) keep(piece, 2, mesh.indices);
  });
  if (mesh.highest_index < reachable) sums.store(mesh);
}

}  // namespace scrutineer::formats
