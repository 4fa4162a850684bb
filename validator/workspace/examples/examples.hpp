#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "engine/rule_set.hpp"
#include "engine/toml/toml.hpp"

namespace scrutineer::workspace {

/// The `[example]` tables of packs, with the steps of each named set-up in place of its name.
class Examples {
 public:
  /// Those of the built-in packs. Both throw UsageError.
  Examples();
  /// `built_in` lends its set-ups, and must outlive this.
  Examples(const std::vector<engine::PackText>& packs, const Examples& built_in);
  Examples(const Examples&) = delete;
  Examples& operator=(const Examples&) = delete;

  const std::map<std::string, Toml, std::less<>>& by_id() const { return by_id_; }

 private:
  void read();
  Toml expanded(const Toml& steps);
  Toml list_of(Toml list, std::vector<Toml> items);

  std::deque<TomlFile> files_;
  std::deque<std::vector<Toml>> lists_;
  std::map<std::string_view, Toml> set_ups_;
  std::map<std::string, Toml, std::less<>> by_id_;
};

/// A sentence for each of the example's `level`, `at`, `on`, `values` and `says` that the finding misses.
std::vector<std::string> unmet_expectations(const Toml& example, const Finding& finding);
/// A line on where the example expects its finding. Empty where it does not say.
std::string describe_expected_place(const Toml& example);

}  // namespace scrutineer::workspace
