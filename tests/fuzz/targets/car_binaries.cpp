#include "asset/dds.hpp"
#include "core/utf8.hpp"
#include "fuzz/target.hpp"
#include "fuzz/targets/shown.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "scene/formats/knh.hpp"
#include "scene/model/round_part.hpp"
#include "scene/sketch/writers.hpp"

namespace scrutineer::fuzz {
namespace {

void explore(formats::Kn5 read, io::Source& source) {
  const model::Scene scene(any_file(), std::move(read));
  require(scene.nodes.front().descendants.size() + 1 == scene.nodes.size(), "the root holds every node");
  require(scene.surface().open_edges.size() <= 3 * scene.nodes.front().triangles,
          "a triangle has three edges");
  for (const model::Series& series : scene.series())
    require(!series.members.empty(), "a series has a member");
  require(scene.nodes.back().children().empty(), "the last node is a leaf");
  for (const model::Node& node : scene.nodes) {
    if (model::round_part(node)) require(node.triangles > 0, "a round part has triangles");
  }
  show(views::ModelView(scene, source));
}

void parse_kn5(std::string_view bytes) {
  io::MemorySource source(bytes);
  explore(formats::read_kn5(source, formats::Geometry::keep), source);
}

void parse_knh(std::string_view bytes) {
  io::MemorySource source(bytes);
  explore(formats::read_knh(source), source);
}

void parse_ksanim(std::string_view bytes) {
  io::MemorySource source(bytes);
  show(views::ClipView(source));
}

void parse_acd(std::string_view bytes) {
  io::MemorySource source(bytes);
  show(views::PackedDataView(source, std::string(bytes.substr(0, bytes.size() % 64))));
}

void parse_image(std::string_view bytes) {
  const formats::Image image =
      formats::read_image(bytes.substr(0, formats::image_header_bytes), bytes.size());
  require(!image.format.empty() || !image.problem.empty(), "what is no image has a problem");
  require(printable(image.problem) == image.problem, "a problem is printable");
}

void parse_dds(std::string_view bytes) {
  io::MemorySource source(bytes);
  const formats::Image image =
      formats::read_image(bytes.substr(0, formats::image_header_bytes), bytes.size());
  for (uint32_t level = 0; level < 3; ++level) {
    uint32_t rows = 0;
    const bool decoded =
        formats::read_dds_rows({source, 0, bytes.size()}, level, [&](std::span<const formats::Rgba> row) {
          require(row.size() == std::max(image.width >> level, 1U), "a row is as wide as its mipmap");
          ++rows;
          return true;
        });
    require(rows == (decoded ? std::max(image.height >> level, 1U) : 0),
            "a mipmap gives all its rows or none");
  }
}

Inputs dds_images() {
  return {sketch::write_dds(9, 5), sketch::write_dds(4, 4, sketch::DdsEncoding::dxt5),
          sketch::write_dds(3, 2, sketch::DdsEncoding::rgba),
          sketch::write_dds(4, 4, sketch::DdsEncoding::bc7)};
}

Inputs images() {
  return {sketch::write_dds(4, 4), sketch::write_dds(4, 4, sketch::DdsEncoding::bc7), sketch::write_png(2, 2),
          sketch::write_jpeg(8, 8)};
}

/// Small, so that most changes land in the structure, and with what the sample cars lack.
Inputs small_models() {
  const sketch::Mesh mesh{
      .vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, .indices = {0, 1, 2}, .bones = {"BONE"}};
  sketch::Model model{.textures = {{"a.dds", sketch::write_dds(4, 4)}},
                      .materials = {{"paint", "ksPerPixel", {{"ksDiffuse", {1}}}, {{"txDiffuse", "a.dds"}}}}};
  model.root.children = {{.kind = sketch::Node::Kind::mesh, .name = "LED_1", .mesh = mesh},
                         {.kind = sketch::Node::Kind::skinned, .name = "LED_2", .mesh = mesh}};
  Inputs models{sketch::with_protection_footer(sketch::write_kn5(model))};
  for (model.version = 4; model.version <= 6; ++model.version) models.push_back(sketch::write_kn5(model));
  return models;
}

Inputs small_clips() {
  return {sketch::write_ksanim({1, {{"ARM", {{}, {}}}}}), sketch::write_ksanim({2, {{"ARM", {{}, {}}}}})};
}

Inputs small_archives() {
  return {sketch::write_acd({{"car.ini", "[BASIC]\nTOTALMASS=1100\n"}, {"a.lut", ""}}, "car", 1)};
}

Inputs samples_and(std::string_view pattern, Inputs further) {
  for (std::string& sample : files_like("fixtures/cars", pattern)) further.push_back(std::move(sample));
  return further;
}

}  // namespace

Target car_binaries() {
  return {{"KN5", parse_kn5, [] { return samples_and("*.kn5", small_models()); }},
          {"knh", parse_knh, [] { return samples_and("*.knh", {}); }},
          {"ksanim", parse_ksanim, [] { return samples_and("*.ksanim", small_clips()); }},
          {"data.acd", parse_acd, [] { return samples_and("*.acd", small_archives()); }},
          {"image", parse_image, images},
          {"DDS pixels", parse_dds, dds_images}};
}

}  // namespace scrutineer::fuzz
