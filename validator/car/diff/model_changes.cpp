#include "car/diff/model_changes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "asset/pairs.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::views {
namespace {

using formats::Kn5Material;
using formats::Kn5Texture;
using formats::Matrix;
using model::Node;

/// Exporting the same scene again leaves differences of about a hundredth of this.
constexpr double least_change = 1e-4;

bool is_same(const Matrix& a, const Matrix& b) {
  return std::ranges::equal(a.cells, b.cells, [](float x, float y) {
    return std::abs(x - y) <= least_change || (std::isnan(x) && std::isnan(y));
  });
}

std::string rounded(double number, double step) { return format_number(std::round(number / step) * step); }

std::string describe_move(const Matrix& before, const Matrix& after) {
  std::vector<std::string> parts;
  const double metres = formats::length(formats::difference(after.row(3), before.row(3)));
  if (metres > least_change) parts.push_back(formatted("by {} mm", rounded(metres * 1000, 0.1)));
  double trace = 0;
  bool is_scaled = false;
  for (size_t axis = 0; axis < 3; ++axis) {
    const double from = formats::length(before.row(axis));
    const double to = formats::length(after.row(axis));
    is_scaled = is_scaled || std::abs(to - from) > least_change;
    trace += from * to > 0 ? formats::dot(before.row(axis), after.row(axis)) / (from * to) : 1;
  }
  const double degrees = std::acos(std::clamp((trace - 1) / 2, -1.0, 1.0)) * 180 / std::numbers::pi;
  if (degrees >= 0.1) parts.push_back(formatted("turned {} degrees", rounded(degrees, 0.1)));
  if (is_scaled) parts.emplace_back("scaled");
  return join(parts, ", ");
}

/// The root is named after the exported file, so its name says nothing.
std::string name_of(const Node* node) {
  return node == nullptr || node->parent == nullptr ? "the root" : node->name();
}

bool is_shown(const Node& node) { return node.read->active && (node.mesh == nullptr || node.mesh->visible); }

std::string from_to(std::string_view before, std::string_view after) {
  return formatted("{} -> {}", before, after);
}

std::map<std::string, std::string> settings_of(const Kn5Material& material) {
  std::map<std::string, std::string> settings{{"shader", material.shader},
                                              {"blend mode", std::to_string(material.blend_mode)},
                                              {"alpha test", material.alpha_tested ? "on" : "off"},
                                              {"depth mode", std::to_string(material.depth_mode)}};
  for (const formats::Kn5Sampler& sampler : material.samplers) settings[sampler.name] = sampler.texture;
  for (const formats::Kn5Property& property : material.properties) {
    std::vector<std::string> parts;
    for (const float value : property.values) parts.push_back(format_number(value));
    while (parts.size() > 1 && parts.back() == "0") parts.pop_back();
    settings[property.name] = join(parts, ",");
  }
  return settings;
}

std::string describe_image(const Kn5Texture& texture) {
  const formats::Image& image = texture.image;
  if (image.width == 0) return counted(texture.size, "byte");
  return formatted("{}x{} {}", image.width, image.height,
                   image.encoding.empty() ? image.format : image.encoding);
}

class ModelComparer {
 public:
  ModelComparer(const OpenModel& before, const OpenModel& after, CarChanges& changes)
      : before_(before), after_(after), file_(after.scene.file.path()), changes_(changes) {}

  void compare() {
    Pairs<Node> nodes;
    Pairs<Kn5Material> materials;
    Pairs<Kn5Texture> textures;
    for (const bool is_new : {false, true}) {
      const model::Scene& scene = (is_new ? after_ : before_).scene;
      // A null and the mesh below it often share their name.
      for (const Node& node : scene.nodes)
        nodes.add(is_new, formatted("{}\n{}", name_of(&node), node.kind()), node);
      for (const Kn5Material& material : scene.read.materials) materials.add(is_new, material.name, material);
      for (const Kn5Texture& texture : scene.read.textures) textures.add(is_new, texture.name, texture);
    }
    nodes.each([this](const auto& pair) {
      if (!pair.has_both()) unpaired_[&pair.either()] = 0;
    });
    count_followers(before_.scene);
    count_followers(after_.scene);
    nodes.each([this](const auto& pair) { compare_nodes(pair); });
    materials.each([this](const auto& pair) { compare_materials(pair); });
    textures.each([this](const auto& pair) { compare_textures(pair); });
  }

 private:
  void count_followers(const model::Scene& scene) {
    // Children come after their parent.
    for (size_t index = scene.nodes.size(); index-- > 0;) {
      const Node* node = &scene.nodes[index];
      if (unpaired_.contains(node) && unpaired_.contains(node->parent))
        unpaired_[node->parent] += 1 + unpaired_[node];
    }
  }

  void add_unpaired(const Node& node, std::string change) {
    std::string detail = formatted("a {} under {}", node.kind(), name_of(node.parent));
    if (const size_t below = unpaired_.at(&node)) detail += formatted(", with {}", counted(below, "node"));
    changes_.nodes.push_back(
        {file_, name_of(&node), std::move(change), std::move(detail), unpaired_.contains(node.parent)});
  }

  void compare_nodes(const Pairs<Node>::Pair& pair) {
    const auto add = [&](std::string change, std::string detail = "") {
      changes_.nodes.push_back({file_, name_of(&pair.either()), std::move(change), std::move(detail)});
    };
    if (!pair.has_both()) return add_unpaired(pair.either(), pair.arrival());
    const Node& before = *pair.before;
    const Node& after = *pair.after;
    const bool is_reparented = name_of(before.parent) != name_of(after.parent);
    if (is_reparented) add("re-parented", from_to(name_of(before.parent), name_of(after.parent)));
    // A node that only follows its parent has the same place under it.
    if ((is_reparented || !is_same(before.read->local, after.read->local)) &&
        !is_same(before.world, after.world))
      add("moved", describe_move(before.world, after.world));
    if (is_shown(before) != is_shown(after)) add(is_shown(after) ? "shown" : "hidden");
    if (before.mesh == nullptr || after.mesh == nullptr) return;
    const formats::Kn5Mesh& from = *before.mesh;
    const formats::Kn5Mesh& to = *after.mesh;
    if (from.geometry_bytes != to.geometry_bytes ||
        !same_bytes(before_.bytes, from.geometry_offset, after_.bytes, to.geometry_offset,
                    to.geometry_bytes)) {
      add("reshaped", from.index_count == to.index_count ? ""
                                                         : from_to(std::to_string(from.index_count / 3),
                                                                   counted(to.index_count / 3, "triangle")));
    }
    const auto material = [](const Node& node) {
      return node.material == nullptr ? "none" : node.material->read->name;
    };
    if (material(before) != material(after))
      add("changed", "material " + from_to(material(before), material(after)));
    if (from.casts_shadows != to.casts_shadows)
      add("changed", to.casts_shadows ? "casts shadows" : "casts no shadows");
    if (from.transparent != to.transparent)
      add("changed", to.transparent ? "transparent" : "not transparent");
  }

  void compare_materials(const Pairs<Kn5Material>::Pair& pair) {
    if (!pair.has_both())
      return changes_.materials.push_back({file_, pair.either().name, pair.arrival(), pair.either().shader});
    std::map<std::string, std::string> before = settings_of(*pair.before);
    std::map<std::string, std::string> after = settings_of(*pair.after);
    for (const auto& [name, value] : before) after.try_emplace(name, "none");
    std::vector<std::string> parts;
    for (const auto& [name, value] : after) {
      const std::string& was = before.try_emplace(name, "none").first->second;
      if (was != value) parts.push_back(formatted("{} {}", name, from_to(was, value)));
    }
    if (!parts.empty())
      changes_.materials.push_back({file_, pair.either().name, "changed", join(parts, "; ")});
  }

  void compare_textures(const Pairs<Kn5Texture>::Pair& pair) {
    const Kn5Texture& after = pair.either();
    if (!pair.has_both())
      return changes_.textures.push_back({file_, after.name, pair.arrival(), describe_image(after)});
    const Kn5Texture& before = *pair.before;
    if (before.size == after.size &&
        same_bytes(before_.bytes, before.image_offset, after_.bytes, after.image_offset, after.size))
      return;
    const bool is_alike = describe_image(before) == describe_image(after);
    changes_.textures.push_back(
        {file_, after.name, "changed",
         is_alike ? "repainted" : from_to(describe_image(before), describe_image(after))});
  }

  const OpenModel& before_;
  const OpenModel& after_;
  const std::string file_;
  CarChanges& changes_;
  /// The nodes of only one side, each with the number of those that hang on it.
  std::map<const Node*, size_t> unpaired_;
};

}  // namespace

bool same_bytes(io::Source& one, uint64_t one_offset, io::Source& other, uint64_t other_offset,
                uint64_t size) {
  constexpr uint64_t piece_bytes = 64 << 10;
  std::string first;
  std::string second;
  for (uint64_t done = 0; done < size && first == second; done += piece_bytes) {
    first.resize(std::min(piece_bytes, size - done));
    second.resize(first.size());
    one.read(one_offset + done, first);
    other.read(other_offset + done, second);
  }
  return first == second;
}

void compare_models(const OpenModel& before, const OpenModel& after, CarChanges& changes) {
  ModelComparer(before, after, changes).compare();
}

}  // namespace scrutineer::views
