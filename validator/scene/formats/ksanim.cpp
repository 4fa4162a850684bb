#include "scene/formats/ksanim.hpp"

#include <array>
#include <cmath>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/limits.hpp"
#include "io/byte_reader.hpp"
#include "io/remembered.hpp"

namespace scrutineer::formats {
namespace {

Matrix matrix_of(const std::array<float, 16>& frame) { return {frame}; }

Matrix matrix_of(const std::array<float, 10>& frame) {
  return frame_matrix({frame[0], frame[1], frame[2], frame[3]}, {frame[4], frame[5], frame[6]},
                      {frame[7], frame[8], frame[9]});
}

template <size_t floats>
void read_frames(io::ByteReader& reader, KsanimTrack& track) {
  constexpr float export_noise = 1e-4F;
  using Frame = std::array<float, floats>;
  track.frames = reader.count(sizeof(Frame), "frames");
  Frame first{};
  for (uint32_t index = 0; index < track.frames; ++index) {
    const auto frame = reader.read<Frame>();
    if (index == 0) first = frame;
    if (index == track.frames / 2) track.middle = matrix_of(frame);
    for (size_t i = 0; i < floats; ++i) {
      track.finite &= std::isfinite(frame[i]);
      track.moves |= std::abs(frame[i] - first[i]) > export_noise;
    }
  }
}

Ksanim read_clip(io::Source& source) {
  io::ByteReader reader(source);
  if (reader.left() == 0) throw ReadError("it is empty", 0);
  Ksanim clip{.version = reader.read<uint32_t>()};
  if (clip.version != 1 && clip.version != 2)
    throw ReadError("it does not begin as an animation of version 1 or 2", 0);
  const uint32_t count = reader.count(8, "tracks");
  if (count > limits::nodes)
    throw ReadError(formatted("it has more than the limit of {} tracks", limits::nodes), 4);
  clip.tracks.resize(count);
  for (KsanimTrack& track : clip.tracks) {
    track.offset = reader.position();
    track.name = reader.name();
    clip.version == 1 ? read_frames<16>(reader, track) : read_frames<10>(reader, track);
  }
  return clip;
}

}  // namespace

Matrix frame_matrix(const std::array<float, 4>& rotation, const Point& translation, const Point& scale) {
  const auto [x, y, z, w] = rotation;
  const std::array<Point, 3> axes{{
      {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
      {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
      {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
  }};
  Matrix matrix;
  for (size_t axis = 0; axis < 3; ++axis) {
    for (size_t i = 0; i < 3; ++i) matrix.cells[4 * axis + i] = axes[axis][i] * scale[axis];
    matrix.cells[12 + axis] = translation[axis];
  }
  return matrix;
}

Ksanim read_ksanim(io::Source& source) {
  return io::remembered(source, "animation", [&] { return read_clip(source); });
}

}  // namespace scrutineer::formats
