#include "facts/target.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "facts/types.hpp"

namespace scrutineer::facts {
namespace {

using Kind = model::Place::Kind;

Target target_of(const std::shared_ptr<model::Car>& car) {
  return {.owner = car,
          .root = {car.get(), &expr::object_type<model::Car>()},
          .anchor = car->anchor(),
          .car = car.get()};
}

}  // namespace

std::span<const TargetKind> target_kinds() {
  static constexpr std::array kinds{
      TargetKind{Kind::car, "car", &expr::object_type<model::Car>, &open_car},
      TargetKind{Kind::archive, "archive", &archive_type, &open_archive},
      TargetKind{Kind::lap, "lap", &lap_type, &open_lap},
      TargetKind{Kind::evo_package, "package", &evo_type, &open_evo_package},
  };
  return kinds;
}

const TargetKind& kind_of(const model::Place& place) {
  return *std::find_if(target_kinds().begin(), target_kinds().end(),
                       [&](const TargetKind& entry) { return entry.kind == place.kind; });
}

std::span<const Subject> subjects() {
  static constexpr auto table = std::to_array<Subject>({
      {"car", Kind::car, "car"},
      {"file", Kind::car, "files"},
      {"script", Kind::car, "scripts"},
      {"section", Kind::car, "scripts.sections"},
      {"key", Kind::car, "scripts.sections.keys"},
      {"curve", Kind::car, "curves"},
      {"row", Kind::car, "curves.rows"},
      {"model", Kind::car, "models"},
      {"node", Kind::car, "nodes"},
      {"mesh", Kind::car, "meshes"},
      {"series", Kind::car, "models.series"},
      {"material", Kind::car, "materials"},
      {"texture", Kind::car, "textures"},
      {"clip", Kind::car, "clips"},
      {"track", Kind::car, "clips.tracks"},
      {"skin", Kind::car, "skins"},
      {"archive", Kind::archive, "archive"},
      {"archive_entry", Kind::archive, "entries"},
      {"lap_file", Kind::lap, "lap_file"},
      {"lap", Kind::lap, "lap"},
      {"evo_file", Kind::evo_package, "evo_file"},
      {"evo_package", Kind::evo_package, "package"},
      {"evo_entry", Kind::evo_package, "package.entries"},
      {"evo_car", Kind::evo_package, "package.cars"},
      {"evo_layout", Kind::evo_package, "package.layouts"},
      {"evo_spline", Kind::evo_package, "package.layouts.splines"},
  });
  return table;
}

Target open_car(const model::Place& place, const OpenOptions& options) {
  const auto folder = std::make_shared<model::CarFolder>(place, options.car_id, options.partial);
  folder->mark_untracked(options.untracked);
  const auto car = std::make_shared<model::Car>(folder);
  Target target = target_of(car);
  if (folder->id_source != nullptr) {
    target.remarks.push_back(
        formatted("The car's id is taken to be {}, from {}. Set --car-id if it is another.", folder->id,
                  folder->id_source->path()));
  }
  target.twin = [car]() -> std::optional<Target> {
    if (!car->archive_differs()) return std::nullopt;
    return target_of(std::make_shared<model::Car>(car->folder, model::Car::Data::packed));
  };
  return target;
}

}  // namespace scrutineer::facts
