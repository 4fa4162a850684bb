#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/file.hpp"
#include "asset/launcher_json.hpp"
#include "ini/formats/guids.hpp"
#include "scene/formats/ksanim.hpp"

// The car's smaller files, each part linked to the file that it is in.
namespace scrutineer::model {

struct Clip;

struct Track {
  const Clip* clip = nullptr;
  formats::KsanimTrack read;
};

struct Clip {
  const File* file = nullptr;
  std::vector<Track> tracks;

  /// Of the first track that moves, which sets the length for all; else of the first.
  uint32_t frames() const;
};

struct LauncherValue {
  const File* file = nullptr;
  formats::JsonScalar read;
  /// Of a list or an object, whose text is empty.
  std::optional<size_t> count = std::nullopt;

  /// The first number in the text, so "1.250 kg" is 1.25.
  std::optional<double> number() const;
  Location location() const;
};

struct LauncherFile {
  const File* file = nullptr;
  std::vector<LauncherValue> values;
  std::vector<LauncherValue> containers = {};

  const LauncherValue* find(std::string_view path) const;
};

struct SoundLine {
  const File* file = nullptr;
  formats::GuidLine read;
};

struct Skin {
  std::string name;
  std::string path;
  std::vector<const File*> files;
};

/// Each is null or empty when the file cannot be read; the file then knows why.
std::unique_ptr<Clip> load_clip(const File& file);
std::unique_ptr<LauncherFile> load_launcher_file(const File& file);
std::vector<SoundLine> load_sound_lines(const File& file);

std::vector<Skin> find_skins(const FileIndex& files);

}  // namespace scrutineer::model
