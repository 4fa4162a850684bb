#include "workspace/discovery/target.hpp"

#include <algorithm>

#include "car/kind.hpp"
#include "core/path.hpp"

namespace scrutineer::workspace {

bool Target::is_car() const { return place.kind == &asset::car_kind().target; }

std::vector<std::shared_ptr<const void>> Target::rule_owners() const {
  return {settings->policy.rules(), (league ? league->steward : *settings).policy.rules()};
}

bool Target::is_touched_by(const std::string& path) const {
  const auto meets = [&](const std::string& base) { return is_within(path, base) || is_within(base, path); };
  if (std::ranges::any_of(bases, meets)) return true;
  if (is_within(place.disk_path, path)) return true;  // The file itself, or a submodule around the car.
  return is_within(path, place.disk_path) &&
         std::none_of(place.nested.begin(), place.nested.end(),
                      [&](const std::string& nested) { return is_within(path, nested); });
}

}  // namespace scrutineer::workspace
