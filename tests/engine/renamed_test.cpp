// Settings and baselines that name what rules/renamed.toml lists.
#include <gmock/gmock.h>

#include "engine/toml/toml.hpp"
#include "support/memory_car.hpp"
#include "workspace/catalogue/built_in_packs.hpp"

namespace scrutineer::testing {
namespace {

class FormerNames : public ::testing::Test {
 protected:
  FormerNames() { policy.source = "scrutineer.ini"; }

  TargetReport check_damaged_car() const {
    return engine::check(place_of(sample_with("data/brakes.ini", std::string(64, '\0'))), policy, {});
  }

  static bool has_damage(const TargetReport& report) {
    return std::ranges::any_of(
        report.findings, [](const Finding& finding) { return finding.rule->id == "file/wrong-content"; });
  }

  engine::Policy policy{workspace::load_rules()};
};

TEST_F(FormerNames, AWithdrawnParameterLoadsWithARemark) {
  policy.set_param("csp_switches", "a, b");
  const TargetReport report = check_damaged_car();
  EXPECT_THAT(report.pack_remarks,
              ::testing::ElementsAre(::testing::StartsWith(
                  "scrutineer.ini: the parameter csp_switches no longer has an effect")));
  EXPECT_TRUE(report.hidden.empty());
  EXPECT_THROW(policy.set_param("csp_switchs", "a"), UsageError);
}

TEST_F(FormerNames, AMergedIdDoesNotSwitchOffTheWiderRule) {
  policy.set_level("ini/zero-bytes", "off");
  policy.ignore("sound/bank-empty", "*", "");
  policy.set_level("table/*", "off");
  const TargetReport report = check_damaged_car();
  EXPECT_TRUE(has_damage(report));
  EXPECT_THAT(report.pack_remarks,
              ::testing::ElementsAre(::testing::HasSubstr("ini/zero-bytes no longer"),
                                     ::testing::HasSubstr("sound/bank-empty no longer")));
  policy.set_level("file/wrong-content", "off");
  EXPECT_FALSE(has_damage(check_damaged_car()));
}

TEST_F(FormerNames, ARenamedIdStandsForItsRule) {
  const TomlFile table("renamed.toml", "[renamed]\n'old/damage' = 'file/wrong-content'\n");
  std::vector<Toml> packs(workspace::built_in_packs().begin(), workspace::built_in_packs().end());
  packs.push_back(table.root());
  policy = engine::Policy(std::make_shared<const engine::RuleSet>(
      workspace::target_kinds(), packs, std::vector<engine::PackText>(), engine::Compilation::on_demand));
  policy.set_level("old/damage", "off");
  const TargetReport report = check_damaged_car();
  EXPECT_FALSE(has_damage(report));
  EXPECT_TRUE(report.pack_remarks.empty());
}

TEST_F(FormerNames, AUsersPackKeepsItsOwnAndMayTakeAFormerId) {
  policy = engine::Policy(workspace::load_rules({{"pack.toml", R"(withdrawn = ["own/gone"]
[rule."ini/zero-bytes"]
level = "note"
aliases = ["own/old"]
each = "car"
require = "true"
message = "No."
)"}}));
  EXPECT_TRUE(policy.matching("own/gone").empty());
  EXPECT_EQ(policy.matching("own/old").size(), 1U);
  EXPECT_EQ(policy.matching("ini/zero-bytes"), policy.matching("own/old"));
}

}  // namespace
}  // namespace scrutineer::testing
