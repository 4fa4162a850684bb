#pragma once

#include "core/comparison.hpp"
#include "scene/model/scene.hpp"

namespace scrutineer::views {

/// A model, and the file that it was read from.
struct OpenModel {
  const model::Scene& scene;
  io::Source& bytes;
};

/// Adds the nodes, materials and textures that differ. Throws ReadError.
void compare_models(const OpenModel& before, const OpenModel& after, CarChanges& changes);

/// Throws ReadError.
bool same_bytes(io::Source& one, uint64_t one_offset, io::Source& other, uint64_t other_offset,
                uint64_t size);

}  // namespace scrutineer::views
