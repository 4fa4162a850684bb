#include <nlohmann/json.hpp>

#include "car/views/car_file_views.hpp"
#include "core/format.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::views {
namespace {

using Json = nlohmann::ordered_json;

/// An object that is written as it goes, one list item a line: a tree of a million nodes would take
/// gigabytes.
class Document {
 public:
  Document(std::string_view kind, const Json& fields) : text_(formatted("{{\n  \"kind\": \"{}\"", kind)) {
    for (const auto& field : fields.items())
      text_ += formatted(",\n  \"{}\": {}", field.key(), dump(field.value()));
  }

  template <typename ItemAt>
  void add_list(std::string_view name, size_t size, ItemAt item_at) {
    text_ += formatted(",\n  \"{}\": [", name);
    for (size_t i = 0; i < size; ++i) text_.append(i == 0 ? "\n    " : ",\n    ").append(dump(item_at(i)));
    text_ += size == 0 ? "]" : "\n  ]";
  }

  std::string finish() { return std::move(text_.append("\n}\n")); }

 private:
  static std::string dump(const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
  }

  std::string text_;
};

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// By way of their shortest text, so that 0.1F is 0.1.
Json numbers(std::span<const float> values) {
  Json list = Json::array();
  for (const float value : values) {
    const std::optional<formats::LeadingNumber> number = formats::leading_number(formatted("{}", value));
    list.push_back(number ? Json(number->value) : Json());
  }
  return list;
}

Json box_json(const formats::Box& box) {
  return box.empty() ? Json() : Json{{"min", numbers(box.low)}, {"max", numbers(box.high)}};
}

Json texture_json(const formats::Kn5Texture& texture, const Digest& digest) {
  const formats::Image& image = texture.image;
  return {{"name", texture.name}, {"format", image.format}, {"encoding", image.encoding},
          {"width", image.width}, {"height", image.height}, {"size", texture.size},
          {"digest", digest}};
}

Json material_json(const formats::Kn5Material& material) {
  Json properties = Json::array();
  for (const formats::Kn5Property& property : material.properties) {
    properties.push_back({{"name", property.name}, {"values", numbers(property.values)}});
  }
  Json samplers = Json::array();
  for (const formats::Kn5Sampler& sampler : material.samplers) {
    samplers.push_back({{"name", sampler.name}, {"texture", sampler.texture}});
  }
  return {{"name", material.name},
          {"shader", material.shader},
          {"blend_mode", material.blend_mode},
          {"alpha_tested", material.alpha_tested},
          {"depth_mode", material.depth_mode},
          {"properties", std::move(properties)},
          {"samplers", std::move(samplers)}};
}

Json node_json(const model::Node& node, const ModelView& view) {
  Json json{{"name", node.name()},
            {"kind", node.kind()},
            {"parent", node.parent == nullptr ? Json() : Json(node.read->parent)},
            {"active", node.read->active}};
  if (node.mesh == nullptr) {
    json.update({{"matrix", numbers(node.read->local.cells)}, {"position", numbers(node.world.row(3))}});
    return json;
  }
  const formats::Kn5Mesh& mesh = *node.mesh;
  json.update({{"triangles", mesh.index_count / 3},
               {"vertices", mesh.vertex_count},
               {"material", mesh.material},
               {"bones", mesh.bones},
               {"bounds", box_json(mesh.bounds.moved(node.world))},
               {"visible", mesh.visible},
               {"transparent", mesh.transparent},
               {"casts_shadows", mesh.casts_shadows},
               {"digest", view.mesh_digests[node.read->mesh]}});
  return json;
}

Json section_json(const ScriptView::Section& section) {
  Json keys = Json::array();
  for (const model::Key* key : section.keys) {
    keys.push_back({{"name", key->name()},
                    {"value", key->value()},
                    {"number", or_null(key->number())},
                    {"line", key->line->number}});
  }
  return {{"name", section.read->name()}, {"line", section.read->line->number}, {"keys", std::move(keys)}};
}

}  // namespace

std::string to_json(const ModelView& view) {
  const formats::Kn5& model = view.scene.read;
  const model::Node& root = view.scene.nodes.front();
  Document document("knh", Json::object());
  if (!view.is_pose()) {
    document = Document("kn5", {{"version", model.version},
                                {"dlc_id", model.dlc_id},
                                {"protected", model.is_protected},
                                {"trailing_bytes", model.trailing_bytes},
                                {"triangles", root.triangles},
                                {"bounds", box_json(root.bounds())}});
    document.add_list("textures", model.textures.size(),
                      [&](size_t i) { return texture_json(model.textures[i], view.texture_digests[i]); });
    document.add_list("materials", model.materials.size(),
                      [&](size_t i) { return material_json(model.materials[i]); });
  }
  document.add_list("nodes", model.nodes.size(),
                    [&](size_t i) { return node_json(view.scene.nodes[i], view); });
  return document.finish();
}

std::string to_json(const ClipView& view) {
  Document document("ksanim", {{"version", view.clip.version}});
  document.add_list("tracks", view.clip.tracks.size(), [&](size_t i) {
    const formats::KsanimTrack& track = view.clip.tracks[i];
    return Json{{"name", track.name},
                {"frames", track.frames},
                {"moves", track.moves},
                {"finite", track.finite},
                {"digest", view.track_digests[i]}};
  });
  return document.finish();
}

std::string to_json(const PackedDataView& view) {
  Document document("acd", {{"dlc_id", view.dlc_id.value_or(0)}, {"car_id", or_null(view.unlocked_by)}});
  document.add_list("entries", view.entries.size(), [&](size_t i) {
    const PackedDataView::Entry& entry = view.entries[i];
    return Json{{"name", entry.name}, {"size", entry.size}, {"digest", entry.digest}};
  });
  return document.finish();
}

std::string to_json(const ScriptView& view) {
  Document document("ini", {{"dialect", view.is_patch ? "patch" : "game"}});
  document.add_list("sections", view.sections.size(),
                    [&](size_t i) { return section_json(view.sections[i]); });
  document.add_list("dropped", view.dropped.size(), [&](size_t i) {
    const ScriptView::DroppedLine& line = view.dropped[i];
    return Json{{"line", line.number}, {"text", line.text}, {"reason", line.reason}};
  });
  return document.finish();
}

}  // namespace scrutineer::views
