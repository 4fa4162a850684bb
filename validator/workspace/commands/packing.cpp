#include "workspace/commands/packing.hpp"

#include <algorithm>

#include "car/model/car.hpp"
#include "car/packing/packing.hpp"
#include "car/packing/unpacking.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "workspace/shipping/car_data.hpp"

namespace scrutineer::workspace {
namespace {

const Target& one_car(const Plan& plan, bool has_out) {
  if (!has_out) cars_on_disk(plan, "unpack` without `--out");
  std::vector<const Target*> cars;
  for (const Target& target : plan.targets()) {
    if (const std::optional<ReadError>& problem = target.place.problem)
      throw UsageError(
          formatted("{} cannot be read: {}.", plan.files().shown(target.place.disk_path), problem->what()));
    if (target.is_car()) cars.push_back(&target);
  }
  if (cars.size() == 1) return *cars.front();
  throw UsageError(formatted("`unpack` takes one car, and there are {} in {}.", cars.size(),
                             plan.files().shown(plan.paths().front())));
}

}  // namespace

std::vector<PackedData> pack(const Scope& scope) {
  const Plan plan(scope);
  const std::vector<const Target*> cars = cars_on_disk(plan, "pack");
  refuse_links_into_other_cars(plan, scope);
  std::vector<PackedData> archives;
  for (const Target* target : cars) {
    const auto data = data_of(plan, *target);
    const model::CarFolder& car = data->folder();
    if (data->has_loose_data()) {
      archives.push_back(packing::pack_car(plan.files(), *data));
    } else if (std::ranges::count(plan.paths(), car.place.path) > 0 ||
               (archives.empty() && target == cars.back())) {
      throw UsageError(formatted(
          "{} has no files in a data folder, so there is nothing to pack.{}{}",
          plan.files().shown(car.place.path),
          car.archive != nullptr ? " `scrutineer unpack` makes them from data.acd." : "",
          target->bases.empty() ? "" : " To take the base's data instead, delete the car's data.acd."));
    }
  }
  return archives;
}

std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data) {
  return packing::write_packed(files, data);
}

Unpacked unpack(const Scope& scope, const std::optional<std::string>& out) {
  const Plan plan(scope);
  const io::FileSystem& files = plan.files();
  const std::string& named = plan.paths().front();
  if (file_extension(named) == "acd" && !equals_ignoring_case(file_name(named), "data.acd"))
    throw UsageError(
        formatted("{} is not named data.acd. Copy it under that name into a folder named as its car.",
                  files.shown(named)));
  plan.require_targets();
  if (!out) refuse_links_into_other_cars(plan, scope);
  const Target& target = one_car(plan, out.has_value());
  return packing::unpack_car(files, model::CarFolder(target.place, plan.options_for(target).open), out);
}

}  // namespace scrutineer::workspace
