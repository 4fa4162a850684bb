#include "car/sketch/drawings.hpp"

#include "asset/sketch/byte_writer.hpp"
#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "scene/sketch/drawings.hpp"
#include "scene/sketch/writers.hpp"

namespace scrutineer::sketch {
namespace {

using Files = std::map<std::string, std::string>;

/// The files below a folder, by their paths within it.
Files files_within(const Files& files, const std::string& folder) {
  Files within;
  for (const auto& [path, bytes] : files) {
    if (is_within(path, folder)) within.emplace(relative_path(path, folder), bytes);
  }
  return within;
}

void make_stale(const Line& line, Files& packed) {
  const auto file = packed.find(line.name);
  if (file == packed.end()) line.fail(formatted("there is no {} to pack.", line.name));
  if (line.keyword == "without") {
    line.allow_only({});
    packed.erase(file);
    return;
  }
  line.allow_only({"replace", "with"});
  const std::string old_text = line.text("replace");
  const size_t at = file->second.find(old_text);
  if (at == std::string::npos) line.fail(formatted("{} does not hold \"{}\".", line.name, old_text));
  file->second.replace(at, old_text.size(), line.text("with"));
}

std::string draw_bank(const Drawing& drawing) {
  if (!drawing.lines.empty()) drawing.lines[0].fail("a sound bank has no description.");
  ByteWriter out{"RIFF"};
  out.sized("FEV ");  // An FMOD bank with nothing in it.
  return std::move(out.bytes);
}

std::string draw_acd(const Drawing& drawing) {
  const std::string folder = join_path(parent_path(drawing.path), "data");
  Files packed = files_within(drawing.files, folder);
  Line settings;
  for (const Line& line : drawing.lines) {
    if (line.keyword == "acd") {
      line.allow_only({"key", "dlc", "loose"});
      settings = line;
    } else if (line.keyword == "without" || line.keyword == "older") {
      make_stale(line, packed);
    } else if (line.keyword == "only") {
      drawing.files.erase(join_path(folder, line.name));
    } else {
      line.refuse({"acd", "without", "older", "only"});
    }
  }
  const std::string loose = settings.text("loose", "keep");
  if (loose != "keep" && loose != "remove") refuse_word(loose, {"keep", "remove"}, settings.origin);
  if (loose == "remove")
    std::erase_if(drawing.files, [&](const auto& file) { return is_within(file.first, folder); });

  std::vector<PackedFile> entries;
  for (auto& [name, bytes] : packed) {
    drawing.budget.spend(4 * bytes.size() + name.size(), drawing.origin);
    entries.push_back({name, std::move(bytes)});
  }
  const std::string_view car =
      parent_path(drawing.path).empty() ? drawing.folder_name : file_name(parent_path(drawing.path));
  return write_acd(entries, settings.text("key", car),
                   settings.has("dlc") ? std::optional(settings.count("dlc", 0)) : std::nullopt);
}

}  // namespace

const FileTypes& car_file_types() {
  static const FileTypes file_types{.formats = {{"kn5", draw_kn5},
                                                {"knh", draw_knh},
                                                {"ksanim", draw_ksanim},
                                                {"dds", draw_image},
                                                {"png", draw_image},
                                                {"jpg", draw_image},
                                                {"bank", draw_bank},
                                                {"acd", draw_acd, true}},
                                    .conversions = {{"protected", with_protection_footer}}};
  return file_types;
}

const Sketch* find_sample(std::string_view name) {
  static const auto samples = [] {
    std::map<std::string_view, Sketch> parsed;
    for (const EmbeddedFile& file : embedded::samples()) {
      parsed[file_stem(file.path)] = parse_sketch(std::string(file.path), file.text);
    }
    return parsed;
  }();
  const auto found = samples.find(name);
  return found == samples.end() ? nullptr : &found->second;
}

}  // namespace scrutineer::sketch
