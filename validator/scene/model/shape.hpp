#pragma once

#include <optional>
#include <vector>

#include "scene/model/scene.hpp"

// What a model looks like in the game, as against what its file holds.
namespace scrutineer::model {

/// Around the meshes that the game shows. Parts that are parked far from the car are left out.
formats::Box visible_bounds(const Scene& scene);

/// The same meshes, in the car's space. Checks do not keep vertices, so this reads the file again.
std::vector<Triangle> visible_triangles(const Scene& scene);

/// The height of what is shown on the car's centre line, so far forward. Empty where there is nothing.
std::optional<double> top_at(const Scene& scene, double z);

/// A mesh that is as tall as it is long.
struct Disc {
  const Node* mesh = nullptr;
  formats::Point centre{};
  double radius = 0;
};

/// The round mesh that makes the outline of all that is shown below a node: a wheel's tyre. Empty where the
/// outline is made by something else, such as a tyre in several pieces.
std::optional<Disc> outer_disc(const Node& node);

/// Where the axis points of the disc that makes the height of all that is shown below a node, however it is
/// turned. Empty where no mesh is such a disc.
std::optional<formats::Point> disc_axis(const Node& node);

/// Metres by which the top of one solid, seen from the side, lies above or below that of another on average.
struct OutlineGap {
  double as_it_is = 0;
  double turned_round = 0;  ///< About the origin or about its own middle, whichever fits better.
};

std::optional<OutlineGap> outline_gap(const std::vector<Triangle>& solid, const std::vector<Triangle>& other);

/// Metres by which the top of a solid's front third lies above that of its rear third, on average.
std::optional<double> nose_above_tail(const std::vector<Triangle>& solid);

}  // namespace scrutineer::model
