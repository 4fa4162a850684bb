#include "car/drive/tyre.hpp"

#include <algorithm>
#include <cmath>

namespace scrutineer::drive {

Tread::Tread(const Tyre& tyre, Tyres state)
    : tyre_(&tyre), peak_slip_(std::abs(std::tan(tyre.limit_angle / degrees_per_radian))) {
  const bool is_cold = state == Tyres::cold;
  const double pressure = is_cold ? tyre.cold_pressure : tyre.ideal_pressure;
  rate_ = tyre.rate + tyre.rate_by_pressure * (pressure - tyre.cold_pressure);
  if (rate_ <= 0) rate_ = tyre.rate;
  grip_ = tyre.wear * (is_cold ? tyre.cold_heat : tyre.best_heat) /
          (1 + tyre.grip_by_pressure * std::abs(pressure - tyre.ideal_pressure));
  rolling_ = 1 + tyre.rolling_by_pressure * (tyre.ideal_pressure / pressure - 1);
}

double Tread::rolling_radius(double speed) const {
  return tyre_->radius + tyre_->growth / 1000 * speed / tyre_->radius;
}

double Tread::peak(const Grip& grip, double load, double sliding_speed) const {
  if (load <= 0) return 0;
  const double friction = grip.by_load.empty()
                              ? grip.reference * std::pow(load / tyre_->reference_load, grip.exponent - 1)
                              : grip.by_load.at(load);
  const double force = load * friction * grip_ / (1 + tyre_->speed_sensitivity * sliding_speed);
  return force > 0 ? force : 0;  // Also where it is not a number.
}

double Tread::along(double load, double speed) const {
  // No driver gets to a peak that lies beyond a wheel at twice the road's speed.
  const double reached = std::min(1.0, tyre_->slip_stiffness / peak_slip_);
  if (reached <= 0) return 0;
  const double short_of = 1 - reached;
  return peak(tyre_->along, load, speed * slip(1)) * (1 - short_of * short_of * short_of);
}

double Tread::across(double load, double speed, double camber) const {
  const auto& [linear, square] = tyre_->camber_loss;
  const double share = tyre_->by_camber.empty()
                           ? 1 / std::max(0.1, 1 + linear * camber - square * camber * camber)
                           : tyre_->by_camber.at(camber * degrees_per_radian);
  return peak(tyre_->across, load, speed * std::min(1.0, peak_slip_)) * share;
}

double Tread::slip(double share) const {
  const double to_peak = share < 1 ? 1 - std::cbrt(1 - std::max(share, 0.0)) : 1;
  return std::min(1.0, to_peak * peak_slip_ / std::abs(tyre_->slip_stiffness));
}

double Tread::rolling_resistance(double load, double speed, double slip_ratio) const {
  const double plain = std::max(load, 0.0) / 1000 * (tyre_->rolling[0] + tyre_->rolling[1] * speed * speed);
  return plain * rolling_ * (1 + tyre_->rolling_by_slip / 1000 * std::min(1.0, slip_ratio / peak_slip_));
}

}  // namespace scrutineer::drive
