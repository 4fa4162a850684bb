#include "car/model/documents.hpp"

#include <algorithm>

#include "asset/content.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::model {

uint32_t Clip::frames() const {
  const auto moving =
      std::find_if(tracks.begin(), tracks.end(), [](const Track& track) { return track.read.moves; });
  return tracks.empty() ? 0 : (moving == tracks.end() ? tracks.front() : *moving).read.frames;
}

std::optional<double> LauncherValue::number() const {
  const std::string_view text = read.text;
  const size_t digit = text.find_first_of("0123456789");
  if (digit == std::string_view::npos) return std::nullopt;
  const std::optional<formats::LeadingNumber> number = formats::leading_number(text.substr(digit));
  if (!number) return std::nullopt;
  return digit == 1 && text.front() == '-' ? -number->value : number->value;
}

Location LauncherValue::location() const {
  // The JSON library gives no positions, so the names along the path are searched for.
  const std::string_view text = file->text().value_or("");
  std::string_view found;
  size_t at = 0;
  for (const std::string_view name : split(read.path, '.')) {
    at = text.find('"' + std::string(name) + '"', at);
    if (at == std::string_view::npos) break;
    found = text.substr(at, name.size() + 2);
  }
  return found.empty() ? file->location() : file->location(found);
}

const LauncherValue* LauncherFile::find(std::string_view path) const {
  for (const std::vector<LauncherValue>* list : {&values, &containers}) {
    const auto found = std::find_if(list->rbegin(), list->rend(),
                                    [&](const LauncherValue& value) { return value.read.path == path; });
    if (found != list->rend()) return &*found;
  }
  return nullptr;
}

std::unique_ptr<Clip> load_clip(const File& file) {
  std::optional<formats::Ksanim> read = file.read(formats::read_ksanim);
  if (!read) return nullptr;
  auto clip = std::make_unique<Clip>(Clip{.file = &file});
  for (formats::KsanimTrack& track : read->tracks) clip->tracks.push_back({clip.get(), std::move(track)});
  return clip;
}

std::unique_ptr<LauncherFile> load_launcher_file(const File& file) {
  const std::optional<std::string_view> text = file.text();
  if (!text) return nullptr;
  const bool utf16 = looks_like_utf16(*text);
  auto launcher = std::make_unique<LauncherFile>(LauncherFile{.file = &file});
  try {
    // The parser stops after the first value, and junk may well begin with a digit.
    const bool opens_object = trim(*text).substr(0, utf8_bom.size() + 1).find('{') != npos;
    if (!opens_object) formats::refuse_damaged_text(text->substr(0, text->find('\0')));
    formats::JsonDocument read = formats::read_launcher_document(utf16 ? to_utf8(*text) : std::string(*text));
    for (formats::JsonScalar& scalar : read.scalars) launcher->values.push_back({&file, std::move(scalar)});
    for (formats::JsonContainer& container : read.containers)
      launcher->containers.push_back({&file, {std::move(container.path), ""}, container.count});
  } catch (const ReadError& error) {
    file.fail(utf16 ? ReadError(error.what()) : error);
    return nullptr;
  }
  return launcher;
}

std::vector<SoundLine> load_sound_lines(const File& file) {
  std::vector<SoundLine> lines;
  for (const formats::GuidLine& line : file.parse(formats::read_guids)) lines.push_back({&file, line});
  return lines;
}

std::vector<Skin> find_skins(const FileIndex& files) {
  std::vector<Skin> skins;
  for (const File* file : files.all()) {
    const std::vector<std::string_view> parts = split(file->path(), '/');
    if (parts.size() < 3 || !equals_ignoring_case(parts[0], "skins")) continue;
    if (skins.empty() || skins.back().name != parts[1]) {
      skins.push_back(
          {std::string(parts[1]), file->path().substr(0, parts[0].size() + 1 + parts[1].size()), {}});
    }
    if (parts.size() == 3) skins.back().files.push_back(file);
  }
  return skins;
}

}  // namespace scrutineer::model
