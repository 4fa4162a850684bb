#include <algorithm>

#include "asset/numbered_name.hpp"
#include "car/facts/mesh_facts.hpp"
#include "car/facts/model_file.hpp"
#include "car/facts/types.hpp"
#include "core/text.hpp"
#include "scene/model/shape.hpp"

namespace scrutineer::expr {

using formats::Box;
using formats::Kn5Mesh;
using model::Material;
using model::Node;
using model::Scene;
using model::Series;
using model::Texture;
using Text = std::string_view;

template <>
const ObjectType& object_type<model::Disc>();
template <>
const ObjectType& object_type<model::OutlineGap>();

namespace {

model::Cause scrambled(const Scene& scene) {
  return scene.scrambled ? model::causes::protected_model : nullptr;
}

/// Where a node's pivot is when the middle frame of each track replaces the matrix of its node.
formats::Point position_in(const Node& node, Context& context, const model::Clip& clip) {
  formats::Point position{};
  for (const Node* link = &node; link != nullptr; link = link->parent) {
    context.spend(1 + clip.tracks.size());
    const auto track = std::ranges::find_if(clip.tracks, [&](const model::Track& each) {
      return each.read.frames > 0 && each.read.name == link->name();
    });
    position = position * (track == clip.tracks.end() ? link->read->local : track->read.middle);
  }
  return position;
}

/// Why a model's vertices cannot be had. Those that were not kept are read again, within a bound.
model::Cause unmeasurable(const Scene& scene) {
  constexpr uint64_t most_triangles = 1'000'000;
  static constexpr char too_large[] = "a model too large to measure";
  if (scene.nodes[0].triangles > most_triangles && !scene.has_geometry()) return too_large;
  return scene.file.cause() != nullptr ? scene.file.cause() : scrambled(scene);
}

/// Runs a measurement that needs vertices. The file may turn out to be unreadable only then.
template <typename Measure>
auto measured(const Scene& scene, Context& context, Measure measure) {
  using Result = decltype(measure());
  const Result result = unmeasurable(scene) == nullptr ? measure() : Result();
  return facts::unknown_or(unmeasurable(scene), context, result);
}

std::vector<model::Triangle> triangles_of(const Scene& scene, Context& context) {
  constexpr size_t steps_for_a_triangle = 20;
  context.spend(scene.nodes[0].triangles * steps_for_a_triangle);
  return scene.has_geometry() ? model::world_triangles(scene) : model::visible_triangles(scene);
}

/// A driver's pose has no such header.
std::optional<uint32_t> of_header(const Scene& scene, uint32_t value) {
  return scene.read.version == 0 ? std::nullopt : std::optional(value);
}

Location place_of(const Node& node) { return place_in(*node.scene, node.read->offset, node.path()); }

std::optional<uint32_t> of_mesh(const Node& node, uint32_t Kn5Mesh::*member) {
  return node.mesh == nullptr ? std::nullopt : std::optional(node.mesh->*member);
}

Maybe<double> of_vertices(const Node& node, uint32_t Kn5Mesh::*member) {
  if (node.mesh == nullptr) return {Absent{}};
  if (const model::Cause cause = encrypted(*node.scene)) return {Unknown{cause}};
  return {static_cast<double>(node.mesh->*member)};
}

Maybe<double> of_skin(const Node& node, uint32_t Kn5Mesh::*member) {
  return node.read->kind == formats::Kn5Node::Kind::skinned ? of_vertices(node, member)
                                                            : Maybe<double>{Absent{}};
}

Maybe<std::optional<Box>> bounds_of(const Node& node, Context& context) {
  context.spend(node.descendants.size());
  const Box box = facts::once(node, context, [](const Node& of) { return of.bounds(); });
  return facts::unknown_or(scrambled(*node.scene), context, box.empty() ? std::nullopt : std::optional(box));
}

Maybe<std::vector<const Node*>> nodes_of_one_kind(const Scene& scene, Context& context, bool meshes) {
  const auto is_of_kind = [meshes](const Node& node) { return (node.mesh != nullptr) == meshes; };
  const auto* all = as<const List*>(context.cached(*object_type<Scene>().find("nodes"), &scene));
  return {list_of(context, pointers(scene.nodes, is_of_kind), nullptr, all)};
}

}  // namespace

template <>
const ObjectType& object_type<Scene>() {
  static const ObjectType type{
      .name = "model",
      .doc = "A KN5 file, or the driver's pose.",
      .fields =
          {
              field("name", "Its file's name.", [](const Scene& scene) { return scene.file.name(); }),
              field("file", "Its file.", [](const Scene& scene) { return &scene.file; }),
              field("lod", "Its place in lods.ini, from 0.", [](const Scene& scene) { return scene.lod; }),
              field("version", "Of the KN5 format; absent for a pose.",
                    [](const Scene& scene) { return of_header(scene, scene.read.version); }),
              field("dlc_id", "The DLC that the player must own, or 0.",
                    [](const Scene& scene) { return of_header(scene, scene.read.dlc_id); }),
              field("protected", "Its vertices and textures are scrambled.",
                    [](const Scene& scene) { return scene.read.is_protected; }),
              field("trailing_bytes", "After the last node.",
                    [](const Scene& scene) { return scene.read.trailing_bytes; }),
              field("root", "The top node.", [](const Scene& scene) { return scene.nodes.data(); }),
              field("nodes", "Parents before children.",
                    [](const Scene& scene) { return pointers(scene.nodes); }),
              field("nulls", "The nodes that are not meshes.",
                    [](const Scene& scene, Context& context) {
                      return nodes_of_one_kind(scene, context, false);
                    }),
              field("meshes", "Skinned ones too.",
                    [](const Scene& scene, Context& context) {
                      return nodes_of_one_kind(scene, context, true);
                    }),
              field("named", "The nodes whose names match a pattern.",
                    [](const Scene& scene, Context& context, Text pattern) {
                      context.spend(scene.nodes.size());
                      return pointers(scene.nodes,
                                      [pattern](const Node& node) { return like(node.name(), pattern); });
                    }),
              field("series", "Meshes grouped by name less trailing digits.",
                    [](const Scene& scene) { return pointers(scene.series()); }),
              field("materials", "Used or not.",
                    [](const Scene& scene) { return pointers(scene.materials); }),
              field("textures", "Those that it embeds.",
                    [](const Scene& scene) { return pointers(scene.textures); }),
              field("triangles", "Of all its meshes.",
                    [](const Scene& scene) { return scene.nodes[0].triangles; }),
              field("bounds", "Around all its meshes.",
                    [](const Scene& scene, Context& context) { return bounds_of(scene.nodes[0], context); }),
              field("visible_bounds", "Around the meshes that the game shows, but for any parked far away.",
                    [](const Scene& scene, Context& context) {
                      const Box box = facts::once(scene, context,
                                                  [](const Scene& of) { return model::visible_bounds(of); });
                      return facts::unknown_or(scrambled(scene), context,
                                               box.empty() ? std::nullopt : std::optional(box));
                    }),
              field("top_at", "The height of what it shows on the car's centre line, at that Z.",
                    [](const Scene& scene, Context& context, double z) {
                      return facts::unknown_or(scrambled(scene), context, model::top_at(scene, z));
                    }),
              field("surface", "Its triangles as a solid. Slow for any model but the collider.",
                    [](const Scene& scene, Context& context) {
                      return measured(scene, context, [&] { return &scene.surface(); });
                    }),
              field("nose_above_tail",
                    "Metres by which its front third is higher than its rear third. Slow likewise.",
                    [](const Scene& scene, Context& context) {
                      return measured(scene, context,
                                      [&] { return model::nose_above_tail(triangles_of(scene, context)); });
                    }),
              field("outline_gap", "How its side view differs from that of another model. Slow likewise.",
                    [](const Scene& scene, Context& context, const Scene& other) {
                      return measured(unmeasurable(scene) != nullptr ? scene : other, context, [&] {
                        return model::outline_gap(triangles_of(scene, context), triangles_of(other, context));
                      });
                    }),
          },
      .name_of = hook<Scene>([](const Scene& scene) { return scene.file.name(); }),
      .locate = hook<Scene>([](const Scene& scene) { return scene.file.location(); }),
      .container = hook<Scene>([](const Scene& scene) { return object(&scene.file); }),
      .folds_case = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Node>() {
  static const ObjectType type{
      .name = "node",
      .doc =
          "A null or a mesh. The editor exports each object as a null with a mesh of the same name below it.",
      .fields =
          {
              field("name", "Case matters.", [](const Node& node) { return Text(node.name()); }),
              field("index", "The number that its name ends in.",
                    [](const Node& node) { return model::split_index(node.name()).index; }),
              field("kind", "null, mesh or skinned mesh.", [](const Node& node) { return node.kind(); }),
              field("path", "The names down to it.", [](const Node& node) { return node.path(); }),
              field("model", "The model that it is in.", [](const Node& node) { return node.scene; }),
              field("parent", "Absent for the root.", [](const Node& node) { return node.parent; }),
              field("parent_name", "For messages: the parent's name, or \"the model's root\".",
                    [](const Node& node) {
                      return node.parent == nullptr || node.parent->parent == nullptr
                                 ? Text("the model's root")
                                 : Text(node.parent->name());
                    }),
              field("children", "In file order.", [](const Node& node) { return node.children(); }),
              field("under", "Some node above it matches the pattern.",
                    [](const Node& node, Context& context, Text pattern) {
                      for (const Node* above = node.parent; above != nullptr; above = above->parent) {
                        context.spend(1);
                        if (like(above->name(), pattern)) return true;
                      }
                      return false;
                    }),
              field("active", "The game shows it at the start.",
                    [](const Node& node) {
                      return node.read->active && (node.mesh == nullptr || node.mesh->visible);
                    }),
              field("hidden_by",
                    "The highest node that is switched off, of it and those above it. Absent if it is shown.",
                    [](const Node& node) { return node.hidden_by; }),
              field("meshes_below", "At any depth.",
                    [](const Node& node, Context& context) {
                      context.spend(node.descendants.size());
                      std::vector<const Node*> found;
                      for (const Node& below : node.descendants) {
                        if (below.mesh != nullptr) found.push_back(&below);
                      }
                      return found;
                    }),
              field("shape", "What a mesh looks like. Absent for a null.",
                    [](const Node& node, Context& context) {
                      return facts::unknown_or(
                          scrambled(*node.scene), context,
                          node.mesh == nullptr ? std::nullopt : std::optional(facts::MeshShape{&node}));
                    }),
              field("position_in", "Of its pivot, halfway through that animation.",
                    [](const Node& node, Context& context, const model::Clip& clip) {
                      return position_in(node, context, clip);
                    }),
              field("triangles", "Its own and those of all below it.",
                    [](const Node& node) { return node.triangles; }),
              field("position", "Of its pivot.", [](const Node& node) { return node.world.row(3); }),
              field("rotation", "Of its pivot.",
                    [](const Node& node) { return facts::Rotation{node.world}; }),
              field("scale", "The lengths of its axes.",
                    [](const Node& node) {
                      const auto length = [&](size_t axis) {
                        return static_cast<float>(formats::length(node.world.row(axis)));
                      };
                      return formats::Point{length(0), length(1), length(2)};
                    }),
              field("bounds", "Around it and all below it; generous for turned meshes.",
                    [](const Node& node, Context& context) { return bounds_of(node, context); }),
              field("disc", "The round mesh that makes the outline of all below it: a wheel's tyre.",
                    [](const Node& node, Context& context) {
                      context.spend(node.descendants.size());
                      return facts::unknown_or(scrambled(*node.scene), context, model::outer_disc(node));
                    }),
              field("disc_axis", "Where the axis of that mesh points, even when it does not stand upright.",
                    [](const Node& node, Context& context) {
                      context.spend(node.descendants.size());
                      return facts::unknown_or(scrambled(*node.scene), context, model::disc_axis(node));
                    }),
              field("material", "Absent for a null, or where the index is out of range.",
                    [](const Node& node) { return node.material; }),
              field("material_index", "As stored.",
                    [](const Node& node) { return of_mesh(node, &Kn5Mesh::material); }),
              field("vertices", "Of a mesh.",
                    [](const Node& node) { return of_mesh(node, &Kn5Mesh::vertex_count); }),
              field("indices", "Three to a triangle.",
                    [](const Node& node) { return of_mesh(node, &Kn5Mesh::index_count); }),
              field("highest_index", "Of a vertex, in any triangle; absent without triangles.",
                    [](const Node& node) {
                      const bool has_indices = node.mesh != nullptr && node.mesh->index_count > 0;
                      return has_indices ? of_vertices(node, &Kn5Mesh::highest_index)
                                         : Maybe<double>{Absent{}};
                    }),
              field("non_finite_vertices", "Whose position is not a number.",
                    [](const Node& node) { return of_vertices(node, &Kn5Mesh::non_finite_vertices); }),
              field("casts_shadows", "Of a mesh: the editor's CastShadows.",
                    [](const Node& node) {
                      return node.mesh == nullptr ? std::nullopt : std::optional(node.mesh->casts_shadows);
                    }),
              field("transparent", "Of a mesh: the editor's IsTransparent, which has it drawn last.",
                    [](const Node& node) {
                      return node.mesh == nullptr ? std::nullopt : std::optional(node.mesh->transparent);
                    }),
              field("unweighted_vertices", "Of a skinned mesh: those that no bone moves.",
                    [](const Node& node) { return of_skin(node, &Kn5Mesh::unweighted_vertices); }),
              field("stray_bone_vertices", "Weighted to a bone that the mesh does not list.",
                    [](const Node& node) { return of_skin(node, &Kn5Mesh::stray_bone_vertices); }),
              field("bones", "The names of a skinned mesh's bones.",
                    [](const Node& node) {
                      return node.mesh == nullptr
                                 ? std::vector<Text>()
                                 : std::vector<Text>(node.mesh->bones.begin(), node.mesh->bones.end());
                    }),
          },
      .name_of = hook<Node>([](const Node& node) { return Text(node.name()); }),
      .locate = hook<Node>([](const Node& node) { return place_of(node); }),
      .container = hook<Node>([](const Node& node) { return object(node.scene); }),
  };
  return type;
}

template <>
const ObjectType& object_type<Series>() {
  static const ObjectType type{
      .name = "series",
      .doc = "The meshes of one model whose names differ only in their trailing number.",
      .fields =
          {
              field("prefix", "The name without the number.",
                    [](const Series& series) { return series.prefix; }),
              field("members", "By number.", [](const Series& series) { return series.members; }),
              field("model", "The model that they are in.",
                    [](const Series& series) { return series.members[0]->scene; }),
          },
      .name_of = hook<Series>([](const Series& series) { return series.prefix; }),
      .locate = hook<Series>([](const Series& series) { return place_of(*series.members[0]); }),
  };
  return type;
}

template <>
const ObjectType& object_type<model::Surface>() {
  static const ObjectType type{
      .name = "surface",
      .doc = "A model's triangles as a solid, after corners within 0.1 mm are welded.",
      .fields =
          {
              field("bounds", "Exact.",
                    [](const model::Surface& surface) {
                      return surface.bounds.empty() ? std::nullopt : std::optional(surface.bounds);
                    }),
              field("open_edges", "Edges that have only one triangle.",
                    [](const model::Surface& surface) { return surface.open_edges.size(); }),
              field("first_open_edge", "Where one of them starts.",
                    [](const model::Surface& surface) {
                      return surface.open_edges.empty() ? std::nullopt
                                                        : std::optional(surface.open_edges[0][0]);
                    }),
              field("degenerate_triangles", "Those with two corners in one place.",
                    [](const model::Surface& surface) { return surface.degenerate_triangles; }),
              field("volume", "Cubic metres; negative when the faces point inward.",
                    [](const model::Surface& surface) { return surface.volume; }),
          },
  };
  return type;
}

template <>
const ObjectType& object_type<model::Disc>() {
  static const ObjectType type{
      .name = "disc",
      .doc = "A mesh that is as tall as it is long.",
      .fields =
          {
              field("mesh", "The mesh.", [](const model::Disc& disc) { return disc.mesh; }),
              field("centre", "Its middle.", [](const model::Disc& disc) { return disc.centre; }),
              field("radius", "In metres, however far it is turned.",
                    [](const model::Disc& disc) { return disc.radius; }),
          },
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<model::OutlineGap>() {
  static const ObjectType type{
      .name = "outline_gap",
      .doc = "The mean distance in metres between the tops of two models, seen from the side.",
      .fields =
          {
              field("as_it_is", "As they lie.", [](const model::OutlineGap& gap) { return gap.as_it_is; }),
              field("turned_round", "With the first turned back to front.",
                    [](const model::OutlineGap& gap) { return gap.turned_round; }),
          },
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
