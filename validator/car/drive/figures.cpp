#include "car/drive/figures.hpp"

#include <algorithm>

#include "car/drive/reading.hpp"

namespace scrutineer::drive {

Figures road_test(const model::Car& car) {
  constexpr double longest_launch = 120;
  constexpr double seconds_shown = 30;
  const std::unique_ptr<Reading> reading = read_vehicle(car);
  const Vehicle& vehicle = reading->vehicle;
  // A league's limit on a figure is a fault of its own, whatever else is said of a key. So these name no
  // keys.
  const physics::Figure none = physics::Figure::unknown(reading->cause);
  Figures figures{{none, none}, none, none, none, none, {}};
  const std::optional<Stance> stance = reading->is_whole ? settle(vehicle) : std::nullopt;
  if (!stance) return figures;
  for (const size_t end : {front, rear})
    figures.ride_height[end] = none.with(stance->corners[end].height + vehicle.axles[end].pickup);
  const std::vector<Moment> run = launch(vehicle, *stance, Tyres::at_their_best, longest_launch);
  figures.seconds_to_100 = none.with(seconds_to(run, hundred_kmh));
  figures.top_speed_kmh =
      none.with(top_speed(vehicle, *stance) * physics::kmh_per_metre_a_second).if_positive();
  figures.braking_metres = none.with(braking_distance(vehicle, *stance, Tyres::at_their_best));
  figures.lateral_g = none.with(cornering(vehicle, *stance, Tyres::at_their_best)).if_positive();
  figures.run.assign(run.begin(), std::ranges::find_if(run, [](const Moment& moment) {
                       return !(moment.seconds <= seconds_shown);
                     }));
  return figures;
}

}  // namespace scrutineer::drive
