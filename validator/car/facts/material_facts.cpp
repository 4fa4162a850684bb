#include <algorithm>

#include "asset/dds.hpp"
#include "car/facts/model_file.hpp"
#include "car/facts/types.hpp"
#include "core/text.hpp"

namespace scrutineer::expr {

using model::Material;
using model::Scene;
using model::Texture;
using Text = std::string_view;

namespace {

std::optional<bool> has_one_colour(const Texture& texture) {
  const auto read = [&](io::Source& bytes) {
    return formats::is_one_colour({bytes, texture.read->image_offset, texture.read->size});
  };
  return texture.scene->file.read(read).value_or(std::nullopt);
}

const formats::Kn5Property* property_of(const Material& material, Text name) {
  const auto& all = material.read->properties;
  const auto found =
      std::find_if(all.begin(), all.end(), [name](const auto& property) { return property.name == name; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

template <>
const ObjectType& object_type<Material>() {
  static const ObjectType type{
      .name = "material",
      .doc = "A material of one model.",
      .fields =
          {
              field("name", "As set in the editor.",
                    [](const Material& material) { return Text(material.read->name); }),
              field("see_through", "It blends with what is behind it, or is alpha tested.",
                    [](const Material& material) {
                      return material.read->blend_mode != 0 || material.read->alpha_tested;
                    }),
              field("tests_depth", "What is in front of it hides it. False for the depth mode eDepthOff.",
                    [](const Material& material) { return material.read->depth_mode != 2; }),
              field("writes_depth", "It hides what is behind it. True for the depth mode eDepthNormal.",
                    [](const Material& material) { return material.read->depth_mode == 0; }),
              field("shader", "Such as ksPerPixel.",
                    [](const Material& material) { return Text(material.read->shader); }),
              field("model", "The model that it is in.",
                    [](const Material& material) { return material.scene; }),
              field("meshes", "Those that use it.", [](const Material& material) { return material.meshes; }),
              field("texture_names", "What its samplers ask for.",
                    [](const Material& material) {
                      std::vector<Text> names;
                      for (const formats::Kn5Sampler& sampler : material.read->samplers) {
                        if (!sampler.texture.empty()) names.emplace_back(sampler.texture);
                      }
                      return names;
                    }),
              field("texture_in", "The texture in a slot such as txNormal; absent if that is empty.",
                    [](const Material& material, Text slot) -> std::optional<Text> {
                      const auto& samplers = material.read->samplers;
                      const auto found = std::ranges::find(samplers, slot, &formats::Kn5Sampler::name);
                      if (found == samplers.end() || found->texture.empty()) return std::nullopt;
                      return found->texture;
                    }),
              field("property", "The largest component of a shader property.",
                    [](const Material& material, Text name) -> std::optional<float> {
                      const formats::Kn5Property* property = property_of(material, name);
                      if (property == nullptr) return std::nullopt;
                      return *std::max_element(property->values.begin(), property->values.end());
                    }),
          },
      .name_of = hook<Material>([](const Material& material) { return Text(material.read->name); }),
      .locate = hook<Material>([](const Material& material) {
        return place_in(*material.scene, material.read->offset,
                        material.meshes.empty() ? "" : material.meshes[0]->path());
      }),
  };
  return type;
}

template <>
const ObjectType& object_type<Texture>() {
  static const ObjectType type{
      .name = "texture",
      .doc = "An image embedded in a model.",
      .fields =
          {
              field("name", "With its extension.",
                    [](const Texture& texture) { return Text(texture.read->name); }),
              field("model", "The model that it is in.",
                    [](const Texture& texture) { return texture.scene; }),
              field("size", "In bytes.",
                    [](const Texture& texture, Context& context) {
                      return facts::unknown_or(encrypted(*texture.scene), context, texture.read->size);
                    }),
              field("image", "Its header.",
                    [](const Texture& texture, Context& context) {
                      return facts::unknown_or(encrypted(*texture.scene), context, &texture.read->image);
                    }),
              field("one_colour",
                    "All its pixels are alike. It reads them, and is absent unless they are a DDS up to BC5.",
                    [](const Texture& texture, Context& context) {
                      const std::optional<bool> alike =
                          facts::once(texture, context, [](const Texture& of) { return has_one_colour(of); });
                      return facts::unknown_or(encrypted(*texture.scene), context, alike);
                    }),
          },
      .name_of = hook<Texture>([](const Texture& texture) { return Text(texture.read->name); }),
      .locate = hook<Texture>(
          [](const Texture& texture) { return place_in(*texture.scene, texture.read->offset); }),
      .folds_case = true,
  };
  return type;
}

}  // namespace scrutineer::expr
