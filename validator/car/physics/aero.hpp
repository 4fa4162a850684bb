#pragma once

#include <vector>

#include "car/physics/controller.hpp"
#include "car/physics/figure.hpp"

namespace scrutineer::physics {

inline constexpr double kmh_per_metre_a_second = 3.6;

/// How the body lies above the road.
struct Attitude {
  double cg_height = 0;
  double rake = 0;  ///< Radians, nose down.
};

/// Newtons for each (m/s)² of speed, flat out on a straight in air of 20 °C.
struct AirLoad {
  double drag = 0;
  double downforce = 0;
  double nose_down = 0;  ///< The moment of both about the centre of gravity.
};

/// The wings and fins of aero.ini.
class Bodywork {
 public:
  explicit Bodywork(const model::Car& car);
  Bodywork(const Bodywork&) = delete;
  Bodywork& operator=(const Bodywork&) = delete;

  AirLoad at(double kmh, const Attitude& attitude) const;
  bool has_wings() const { return !wings_.empty(); }
  /// The keys that every result rests on.
  const Figure& inputs() const { return inputs_; }

 private:
  /// A coefficient times the area.
  struct Effect {
    const Lookup* by_angle = nullptr;
    const Lookup* by_height = nullptr;
    double scale = 0;

    double at(double angle, double height) const;
  };

  struct Wing {
    double angle = 0;
    double y = 0;
    double z = 0;
    bool lies_flat = true;
    Effect drag;
    Effect downforce;
    std::vector<Stage> stages;
  };

  double read(const Figure& figure);
  void add(const Values& values, bool lies_flat);

  Lookups lookups_;
  std::vector<Wing> wings_;
  double drag_area_ = 0;  ///< Of the old layout, without wings.
  Figure inputs_;
};

/// Newtons, on a level car at its design height.
struct AirForces {
  Figure drag;
  Figure downforce;  ///< Negative for lift.
};

AirForces air_forces(const model::Car& car, double kmh);

}  // namespace scrutineer::physics
