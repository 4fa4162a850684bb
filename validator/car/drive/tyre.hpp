#pragma once

#include "car/drive/vehicle.hpp"

namespace scrutineer::drive {

/// As the car leaves the pits, or at the ideal pressure and temperature.
enum class Tyres { cold, at_their_best };

/// A tyre on the road. Loads and forces are newtons, and speeds m/s.
class Tread {
 public:
  Tread(const Tyre& tyre, Tyres state);

  double rate() const { return rate_; }
  /// The radius by which speed goes.
  double rolling_radius(double speed) const;
  /// The radius by which torque goes.
  double loaded_radius(double load, double speed) const { return rolling_radius(speed) - load / rate_; }
  /// The most that it gives.
  double along(double load, double speed) const;
  /// `camber` is in radians, and negative when the tyre leans into the turn.
  double across(double load, double speed, double camber) const;
  /// The slip ratio at which it gives this share of `along`.
  double slip(double share) const;
  double rolling_resistance(double load, double speed, double slip_ratio) const;

 private:
  double peak(const Grip& grip, double load, double sliding_speed) const;

  const Tyre* tyre_;
  double rate_;
  double grip_;
  double rolling_;
  double peak_slip_;
};

}  // namespace scrutineer::drive
