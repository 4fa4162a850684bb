#include "workspace/settings/choices.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"

namespace scrutineer::workspace {

void expect_one_of(std::string_view what, std::string_view given,
                   const std::vector<std::string_view>& choices) {
  if (std::find(choices.begin(), choices.end(), given) != choices.end()) return;
  const std::string others = join({choices.begin(), choices.end() - 1}, ", ");
  throw UsageError(formatted("{} must be {}{}{}, not \"{}\".{}", what, others, others.empty() ? "" : " or ",
                             choices.back(), given, did_you_mean(given, choices)));
}

Level level_named(std::string_view what, std::string_view name) {
  expect_one_of(what, name, {"error", "warning", "note"});
  return parse_level(name).value_or(Level::warning);
}

}  // namespace scrutineer::workspace
