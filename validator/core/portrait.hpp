#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scrutineer {

/// What a visual report shows of a car, small enough to keep for hundreds. Names are raw bytes.
struct Portrait {
  struct Node {
    std::string name;
    uint32_t depth = 0;
    bool is_mesh = false;
    uint64_t triangles = 0;  ///< With the descendants'.
  };

  struct Model {
    std::string file;         ///< From the car's folder.
    std::vector<Node> nodes;  ///< Each parent directly before all that is below it.
  };

  struct Point {
    double x = 0;
    double y = 0;
  };
  using Line = std::vector<Point>;

  /// The car seen along one axis: metres, x to the right and y up.
  struct View {
    std::string name;
    std::vector<Line> body;  ///< Closed outlines of the silhouette and of its holes.
    std::vector<Line> collider;
    std::vector<Line> open_edges;
    std::optional<double> ground;
  };

  struct Measure {
    std::string label;
    std::string unit;
    double amount = 0;
    std::optional<double> budget;
  };

  std::vector<Model> models;
  std::vector<View> views;
  std::vector<Measure> measures;
  /// Brake horsepower by rpm. The engine's is at the wheels, with full turbo boost.
  Line engine_power;
  Line unboosted_power;  ///< Empty without a turbo.
  Line launcher_power;
  /// Why something is not drawn.
  std::vector<std::string> remarks;
};

}  // namespace scrutineer
