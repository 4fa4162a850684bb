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

template <size_t floats>
void read_frames(io::ByteReader& reader, KsanimTrack& track) {
  constexpr float export_noise = 1e-4F;
  using Frame = std::array<float, floats>;
  track.frames = reader.count(sizeof(Frame), "frames");
  Frame first{};
  for (uint32_t index = 0; index < track.frames; ++index) {
    const auto frame = reader.read<Frame>();
    if (index == 0) first = frame;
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

Ksanim read_ksanim(io::Source& source) {
  return io::remembered(source, "animation", [&] { return read_clip(source); });
}

}  // namespace scrutineer::formats
