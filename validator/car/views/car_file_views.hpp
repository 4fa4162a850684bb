#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ini/formats/acd.hpp"
#include "ini/model/script.hpp"
#include "scene/formats/ksanim.hpp"
#include "scene/model/scene.hpp"

// What `inspect` shows of each kind of car file, whether as text or as JSON.
namespace scrutineer::views {

/// Eight hex digits that change with the bytes, so that a diff shows a repainted texture or a moved vertex.
using Digest = std::string;

struct ModelView {
  /// Throws ReadError.
  ModelView(const model::Scene& shown, io::Source& source);

  const model::Scene& scene;
  std::vector<Digest> texture_digests;
  std::vector<Digest> mesh_digests;

  bool is_pose() const { return scene.read.version == 0; }
};

struct ClipView {
  /// Throws ReadError.
  explicit ClipView(io::Source& source);

  formats::Ksanim clip;
  std::vector<Digest> track_digests;
};

struct PackedDataView {
  struct Entry {
    std::string name;
    uint32_t size = 0;
    Digest digest;  ///< Of the scrambled bytes, so it needs no key.
  };

  /// Throws ReadError.
  PackedDataView(io::Source& source, const std::string& car_id);

  std::optional<uint32_t> dlc_id;
  /// The car id, if it is the one that the archive was packed under.
  std::optional<std::string> unlocked_by;
  std::vector<Entry> entries;  ///< By name.
};

struct ScriptView {
  struct Section {
    const model::Section* read = nullptr;
    std::vector<const model::Key*> keys;
  };

  struct DroppedLine {
    int number = 0;
    std::string_view text;
    std::string reason;
  };

  ScriptView(const model::Script& script, std::string_view text);

  bool is_patch = false;
  /// Only what the game keeps.
  std::vector<Section> sections;
  std::vector<DroppedLine> dropped;
};

std::string to_text(const ModelView& view);
std::string to_text(const ClipView& view);
std::string to_text(const PackedDataView& view);
std::string to_text(const ScriptView& view);

std::string to_json(const ModelView& view);
std::string to_json(const ClipView& view);
std::string to_json(const PackedDataView& view);
std::string to_json(const ScriptView& view);

}  // namespace scrutineer::views
