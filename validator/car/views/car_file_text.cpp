#include <algorithm>
#include <cmath>
#include <span>

#include "car/views/car_file_views.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/number.hpp"

// This text is diffed. It holds no path, offset or index, so that one change alters few lines.
namespace scrutineer::views {
namespace {

/// In quotes where its ends would not be seen.
std::string shown(std::string_view name) {
  const std::string text = printable(shortened(name, 1000));
  return text.empty() || trim(text).size() != text.size() ? '"' + text + '"' : text;
}

/// To 0.1 mm, below which two exports of one scene differ.
std::string rounded(float number) {
  return std::isnan(number) ? "nan" : format_number(std::round(double{number} * 1e4) / 1e4);
}

std::string tuple(std::span<const float> numbers) {
  std::vector<std::string> parts;
  for (const float number : numbers) parts.push_back(rounded(number));
  return "(" + join(parts, ", ") + ")";
}

std::string box_text(const formats::Box& box) { return tuple(box.low) + " to " + tuple(box.high); }

std::string flag(bool is_set, std::string_view words) { return is_set ? formatted(", {}", words) : ""; }

std::string dlc_text(uint32_t id) { return flag(id != 0, formatted("needs DLC {}", id)); }

std::string texture_line(const formats::Kn5Texture& texture, const Digest& digest) {
  const formats::Image& image = texture.image;
  std::string line =
      formatted("  {}: {}", shown(texture.name), image.format.empty() ? "no image" : image.format);
  if (!image.encoding.empty()) line += " " + image.encoding;
  return line + formatted("{}, {}, #{}\n",
                          flag(image.width != 0, formatted("{} x {}", image.width, image.height)),
                          counted(texture.size, "byte"), digest);
}

/// A property has room for a scalar and three vectors, of which a shader reads one.
std::string property_text(std::span<const float> values) {
  std::vector<std::string> used;
  for (size_t size = 1; !values.empty(); values = values.subspan(size++)) {
    const std::span<const float> part = values.first(size);
    if (std::all_of(part.begin(), part.end(), [](float value) { return value == 0; })) continue;
    used.push_back(size == 1 ? rounded(part[0]) : tuple(part));
  }
  return used.empty() ? "0" : join(used, " ");
}

std::string material_lines(const formats::Kn5Material& material) {
  std::string text =
      formatted("  {}: {}", shown(material.name), shown(material.shader)) +
      flag(material.blend_mode == 1, "alpha blend") + flag(material.blend_mode == 2, "alpha to coverage") +
      flag(material.alpha_tested, "alpha tested") + flag(material.depth_mode == 1, "no depth write") +
      flag(material.depth_mode == 2, "no depth test") + "\n";
  for (const formats::Kn5Property& property : material.properties) {
    text += formatted("    {} = {}\n", shown(property.name), property_text(property.values));
  }
  for (const formats::Kn5Sampler& sampler : material.samplers) {
    text += formatted("    {} = {}\n", shown(sampler.name), shown(sampler.texture));
  }
  return text;
}

std::string transform_text(const formats::Matrix& local) {
  const auto axes = [](const formats::Matrix& matrix) {
    return formatted("axes {} {} {}", tuple(matrix.row(0)), tuple(matrix.row(1)), tuple(matrix.row(2)));
  };
  static const std::string unturned = axes({});
  const std::string place = tuple(local.row(3));
  const std::string turn = axes(local);
  return flag(place != "(0, 0, 0)", "at " + place) + flag(turn != unturned, turn);
}

std::string mesh_text(const model::Node& node, const Digest& digest) {
  const formats::Kn5Mesh& mesh = *node.mesh;
  return formatted(", {}, {} {}, ", counted(mesh.index_count / 3, "triangle"), mesh.vertex_count,
                   mesh.vertex_count == 1 ? "vertex" : "vertices") +
         (node.material == nullptr ? "no material" : "material " + shown(node.material->read->name)) +
         flag(!mesh.bones.empty(), counted(mesh.bones.size(), "bone")) +
         flag(!mesh.bounds.empty(), box_text(mesh.bounds)) + flag(!mesh.visible, "hidden") +
         flag(mesh.transparent, "transparent") + flag(!mesh.casts_shadows, "no shadow") + ", #" + digest;
}

std::string node_lines(const ModelView& view) {
  constexpr size_t deepest_indent = 40;
  std::string text;
  std::vector<size_t> depths;
  for (const model::Node& node : view.scene.nodes) {
    const size_t depth = depths.emplace_back(node.parent == nullptr ? 1 : depths[node.read->parent] + 1);
    text.append(2 * std::min(depth, deepest_indent), ' ');
    text += formatted("{}: {}", shown(node.name()), node.kind()) +
            flag(depth > deepest_indent, formatted("level {}", depth)) + flag(!node.read->active, "inactive");
    text += node.mesh == nullptr ? transform_text(node.read->local)
                                 : mesh_text(node, view.mesh_digests[node.read->mesh]);
    text += '\n';
  }
  return text;
}

/// For "0.36 radius" and "1,5", whose ends the game ignores where it wants one number.
std::string number_remark(std::string_view value) {
  const std::optional<formats::LeadingNumber> number = formats::leading_number(value);
  if (!number || number->rest.empty()) return "";
  const bool is_vector = std::count(value.begin(), value.end(), ',') > 1;
  const bool goes_on = number->rest.front() == ',' || is_blank(number->rest.front());
  return goes_on && !is_vector ? "  ; as a number: " + format_number(number->value) : "";
}

}  // namespace

std::string to_text(const ModelView& view) {
  const formats::Kn5& model = view.scene.read;
  const model::Node& root = view.scene.nodes.front();
  if (view.is_pose())
    return formatted("Driver pose: {}\n\n", counted(model.nodes.size(), "node")) + node_lines(view);

  std::string text =
      formatted("KN5 model, version {}{}: {}, {}, {}, {}\n", model.version, dlc_text(model.dlc_id),
                counted(model.nodes.size(), "node"), counted(root.triangles, "triangle"),
                counted(model.materials.size(), "material"), counted(model.textures.size(), "texture"));
  if (const formats::Box bounds = root.bounds(); !bounds.empty())
    text += "Bounds: " + box_text(bounds) + "\n";
  if (model.is_protected) {
    text += "Protected: the names are real, the vertices and textures are not\n";
  } else if (model.trailing_bytes > 0) {
    text += formatted("After the last node: {}\n", counted(model.trailing_bytes, "byte"));
  }
  if (!model.textures.empty()) text += "\nTextures\n";
  for (size_t i = 0; i < model.textures.size(); ++i)
    text += texture_line(model.textures[i], view.texture_digests[i]);
  if (!model.materials.empty()) text += "\nMaterials\n";
  for (const formats::Kn5Material& material : model.materials) text += material_lines(material);
  return text + "\nNodes\n" + node_lines(view);
}

std::string to_text(const ClipView& view) {
  const std::vector<formats::KsanimTrack>& tracks = view.clip.tracks;
  std::string text =
      formatted("Animation clip, version {}: {}\n\n", view.clip.version, counted(tracks.size(), "track"));
  for (size_t i = 0; i < tracks.size(); ++i) {
    text += formatted("  {}: {}, {}{}, #{}\n", shown(tracks[i].name), counted(tracks[i].frames, "frame"),
                      tracks[i].moves ? "moves" : "still", flag(!tracks[i].finite, "not finite"),
                      view.track_digests[i]);
  }
  return text;
}

std::string to_text(const PackedDataView& view) {
  std::string text = formatted("Packed car data{}: {}\n", dlc_text(view.dlc_id.value_or(0)),
                               counted(view.entries.size(), "file"));
  text += view.unlocked_by ? formatted("Packed for the car id {}\n\n", shown(*view.unlocked_by))
                           : "Packed for another car id than the folder's name or --car-id\n\n";
  for (const PackedDataView::Entry& entry : view.entries) {
    text += formatted("  {}: {}, #{}\n", shown(entry.name), counted(entry.size, "byte"), entry.digest);
  }
  return text;
}

std::string to_text(const ScriptView& view) {
  std::string text =
      formatted("; As {} reads it: {}, {} dropped\n", view.is_patch ? "Custom Shaders Patch" : "the game",
                counted(view.sections.size(), "section"), counted(view.dropped.size(), "line"));
  for (const auto& [section, keys] : view.sections) {
    text += formatted(
        "\n[{}]{}\n", shown(section->name()),
        section->plain_header ? "" : formatted("  ; opened by brackets in line {}", section->line->number));
    for (const model::Key* key : keys) {
      text += formatted("{}={}{}\n", shown(key->name()), key->value().empty() ? "" : shown(key->value()),
                        view.is_patch ? "" : number_remark(key->value()));
    }
  }
  if (!view.dropped.empty()) text += '\n';
  for (const ScriptView::DroppedLine& line : view.dropped) {
    text += formatted("; Dropped line {}, as {}{}\n", line.number, line.reason,
                      line.text.empty() ? "" : ": " + shown(trim(line.text)));
  }
  return text;
}

}  // namespace scrutineer::views
