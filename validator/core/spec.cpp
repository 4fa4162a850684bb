#include "core/spec.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer {
namespace {

constexpr auto labels = std::to_array<SpecLabel>({
    {"mass_kg", "Mass", "kg", 0},
    {"power_kw", "Power", "kW", 1},
    {"power_rpm", "Power at", "rpm", 0},
    {"torque_nm", "Torque", "Nm", 0},
    {"torque_rpm", "Torque at", "rpm", 0},
    {"boost_bar", "Boost", "bar", 2},
    {"full_boost_power_kw", "Power at full boost", "kW", 1},
    {"full_boost_torque_nm", "Torque at full boost", "Nm", 0},
    {"kw_per_tonne", "Power to weight", "kW/t", 1},
    {"electric_kw", "Electric assistance", "kW", 1},
    {"front_weight_share", "Front weight share", "", 3},
    {"wheelbase_m", "Wheelbase", "m", 3},
    {"front_track_m", "Front track", "m", 3},
    {"rear_track_m", "Rear track", "m", 3},
    {"drive", "Drive", "", 0},
    {"gears", "Gears", "", 0},
    {"top_speed_gearing_kmh", "Top speed by gearing", "km/h", 0},
    {"top_speed_drag_kmh", "Top speed", "km/h", 0},
    {"front_tyre_width_m", "Front tyre width", "m", 3},
    {"rear_tyre_width_m", "Rear tyre width", "m", 3},
    {"front_tyre_radius_m", "Front tyre radius", "m", 3},
    {"rear_tyre_radius_m", "Rear tyre radius", "m", 3},
    {"fuel_l", "Fuel tank", "l", 0},
    {"downforce_n", "Downforce at 200 km/h", "N", 0},
    {"drag_n", "Drag at 200 km/h", "N", 0},
    {"front_ride_frequency_hz", "Front ride frequency", "Hz", 2},
    {"rear_ride_frequency_hz", "Rear ride frequency", "Hz", 2},
    {"ride_height_front_m", "Front ride height", "m", 3},
    {"ride_height_rear_m", "Rear ride height", "m", 3},
    {"accel_0_100_s", "0 to 100 km/h", "s", 1},
    {"braking_100_0_m", "100 to 0 km/h", "m", 1},
    {"lateral_g", "Cornering", "g", 2},
    {"triangles", "Triangles", "", 0},
    {"texture_mb", "Textures", "MB", 1},
});

}  // namespace

SpecLabel label_of_spec(std::string_view name) {
  const auto found = std::ranges::find(labels, name, &SpecLabel::name);
  return found != labels.end() ? *found : SpecLabel{name, name, "", 3};
}

std::string shown_value(const Spec& spec) {
  if (!spec.number) return spec.text;
  const double scale = std::pow(10, label_of_spec(spec.name).decimals);
  const double rounded = std::round(*spec.number * scale) / scale;
  // A figure is never shown as 0 unless it is.
  const double magnitude = std::abs(*spec.number);
  if (rounded != 0 || magnitude < 1e-6) return format_number(rounded);
  return formatted("{:.{}f}", *spec.number, static_cast<int>(-std::floor(std::log10(magnitude))));
}

}  // namespace scrutineer
