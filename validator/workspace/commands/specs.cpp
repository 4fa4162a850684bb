#include "workspace/commands/specs.hpp"

#include "car/conventions.hpp"
#include "car/kind.hpp"
#include "car/views/specs.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "workspace/discovery/plan.hpp"
#include "workspace/settings/parallel.hpp"

namespace scrutineer::workspace {
namespace {

CarSpecs row_of(const Plan& plan, const Target& target) {
  const auto& conventions = *static_cast<const asset::CarConventions*>(
      target.settings->policy.rules()->conventions(*target.place.kind));
  CarSpecs row = views::specs_of(target.place, plan.options_for(target).open, conventions.csp);
  row.path = relative_path(target.place.disk_path, plan.root());
  return row;
}

}  // namespace

SpecSheet specs(const Scope& scope) {
  const Plan plan(scope);
  plan.require_targets();
  SpecSheet sheet{.remarks = plan.remarks()};
  std::vector<const Target*> cars;
  for (const Target& target : plan.targets()) {
    if (target.place.problem) {
      throw UsageError(formatted("{} cannot be read: {}.", plan.files().shown(target.place.disk_path),
                                 target.place.problem->what()));
    }
    if (target.gap) sheet.remarks.push_back(target.gap->sentence(plan.files().shown(target.gap->path)));
    if (target.place.kind == &asset::car_kind().target) cars.push_back(&target);
  }
  if (cars.empty()) {
    throw UsageError(formatted(
        "there is no car in {}. Name a car's folder, a folder of cars, or an archive that holds one.",
        plan.files().shown(plan.paths().front())));
  }
  sheet.cars.resize(cars.size());
  for_each_index(cars.size(), scope, [&](size_t index) { sheet.cars[index] = row_of(plan, *cars[index]); });
  return sheet;
}

}  // namespace scrutineer::workspace
