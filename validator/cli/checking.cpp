#include "cli/checking.hpp"

#include <set>

#include "cli/parallel.hpp"
#include "core/utf8.hpp"
#include "inspect/portrait.hpp"

namespace scrutineer::cli {
namespace {

inspect::Budgets budgets_of(const engine::Policy& policy) {
  return {.lod_triangles = {policy.number_param("max_lod_a_triangles"),
                            policy.number_param("max_lod_b_triangles"),
                            policy.number_param("max_lod_c_triangles"),
                            policy.number_param("max_lod_d_triangles")},
          .collider_triangles = policy.number_param("max_collider_triangles"),
          .texture_megabytes = policy.number_param("max_texture_megabytes")};
}

}  // namespace

TargetReport check_target(const Plan& plan, const Target& target, const Outputs& outputs) {
  const Settings& settings = *target.settings;
  engine::CheckOptions options = plan.options_for(target);
  options.list_applied = outputs.any(&report::Format::needs_applied);
  TargetReport result = engine::check(target.place, settings.policy, options);
  result.fail_on = settings.fail_on;
  result.strict = settings.strict;
  if (target.place.kind == model::Place::Kind::car && outputs.any(&report::Format::needs_portrait)) {
    const model::Car car(std::make_shared<model::CarFolder>(target.place, settings.car_id, settings.partial));
    result.portrait = inspect::portrait_of(car, budgets_of(settings.policy));
  }
  return result;
}

Report report_of(const Plan& plan, std::vector<TargetReport> results) {
  Report report{.targets = std::move(results)};
  for (const std::string& remark : plan.remarks) report.remarks.push_back(printable(remark));
  std::set<std::shared_ptr<const void>> owners;
  for (const Target& target : plan.targets) owners.insert(target.settings->policy.rules());
  report.rule_owners.assign(owners.begin(), owners.end());
  return report;
}

Report check_all(const Plan& plan, const Outputs& outputs, size_t jobs) {
  std::vector<TargetReport> results(plan.targets.size());
  for_each_index(results.size(), jobs,
                 [&](size_t index) { results[index] = check_target(plan, plan.targets[index], outputs); });
  return report_of(plan, std::move(results));
}

}  // namespace scrutineer::cli
