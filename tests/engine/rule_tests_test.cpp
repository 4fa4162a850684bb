#include "workspace/examples/rule_tests.hpp"

#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/examples/scenario.hpp"

namespace scrutineer::workspace {
namespace {

using Texts = std::vector<std::string>;

/// Ends on line 9, so the first line of an example is line 10.
const std::string mass_rule = R"([params]
test_mass = 1000

[rule."test/light"]
level = "error"
each = "car"
require = 'ini("car.ini", "BASIC", "TOTALMASS") >= params.test_mass'
message = "Under {params.test_mass} kg."
[example."test/light"]
)";
const std::string lighter = R"({ in = "data/car.ini", replace = "=1325", with = "=900" })";

RuleTest result_of(const std::string& example) {
  return test_packs({{"pack.toml", mass_rule + example}}).at(0);
}

std::map<std::string, std::string> files_after(const std::string& steps) {
  const TomlFile source("steps.toml", "steps = " + steps);
  Scenario scenario;
  scenario.apply(source.root().required("steps"));
  return scenario.build();
}

TEST(RuleTests, PassWhenEachSideDoesWhatItClaims) {
  const RuleTest test = result_of("says = '1000 kg'\nfails = " + lighter);
  EXPECT_EQ(test.problems, Texts());
  EXPECT_EQ(test.rule, "test/light");
  EXPECT_EQ(test.place, "pack.toml:9");
  EXPECT_EQ(test.examples, 2U);
  EXPECT_EQ(test.findings.at(0), "test/light: Under 1000 kg.");
}

TEST(RuleTests, FailWhenASideDoesNot) {
  EXPECT_EQ(result_of("fails = []").problems, Texts{"The failing example does not raise the rule."});
  EXPECT_EQ(result_of("fails = []\ngiven = " + lighter).problems,
            Texts{"The passing example raises the rule: Under 1000 kg."});
  EXPECT_EQ(result_of("says = 'tonne'\nfails = " + lighter).problems,
            Texts{"The message lacks \"tonne\": Under 1000 kg."});
}

TEST(RuleTests, HoldTheFindingToItsPlaceLevelAndValues) {
  const auto problems = [](const std::string& keys) {
    return result_of(keys + "\nfails = " + lighter).problems;
  };
  EXPECT_EQ(problems("at = 'data/car.ini'\non = 'TOTALMASS'\nlevel = 'error'\nvalues = [1000, 'kg']"),
            Texts());
  EXPECT_EQ(problems("values = [100]"), Texts{"The message lacks \"100\": Under 1000 kg."});
  EXPECT_EQ(problems("level = 'note'"), Texts{"The finding's level is error, not note."});
  EXPECT_EQ(problems("at = 'ar.ini'").size(), 1U);
  EXPECT_EQ(problems("on = 'MASS'").size(), 1U);
}

TEST(RuleTests, TakeSetUpsByName) {
  const std::string set_ups = "\n[given]\nlight = " + lighter + "\nboth = ['light', 'extended_physics']";
  EXPECT_EQ(result_of("fails = 'both'\nalso_passes = ['extended_physics']" + set_ups).problems, Texts());
  EXPECT_THROW(result_of("fails = 'lihgt'" + set_ups), UsageError);
  EXPECT_THROW(result_of("fails = 'loop'\n[given]\nloop = ['loop']"), UsageError);
}

TEST(RuleTests, NeverTakeNotCheckedForAPass) {
  const Texts problems =
      result_of("passes = { in = 'data/car.ini', as = 'lfs' }\nfails = " + lighter).problems;
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(problems[0].starts_with("The passing example leaves the rule not checked: ")) << problems[0];
}

TEST(RuleTests, SetParametersForOneSideOnly) {
  EXPECT_EQ(result_of("says = '2000'\nfails = { params = { test_mass = 2000 } }").problems, Texts());
}

TEST(RuleTests, CountNoExamplesForAUsersRuleWithout) {
  const std::vector<RuleTest> tests =
      test_packs({{"pack.toml", mass_rule.substr(0, mass_rule.find("[example"))}});
  ASSERT_EQ(tests.size(), 1U);
  EXPECT_EQ(tests[0].examples, 0U);
  EXPECT_TRUE(tests[0].passed());
}

TEST(RuleTests, RefuseABadExampleWithItsLine) {
  const std::string doubling =
      "{ in = 'data/car.ini', replace = '0', with = '" + std::string(1000, '0') + "', all = true },";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"passes = []", ":9: test/light needs the key fails."},
      {"fials = []", ":10: fials is not a key here. Did you mean fails?"},
      {"fails = []\n[example.'test/ligth']\nfails = []",
       ":11: there is no rule test/ligth. Did you mean test/light?"},
      {"fails = 3", ":10: fails must be a table."},
      {"fails = { remve = 'data' }", "Did you mean remove?"},
      {"fails = { remove = 'data/cars.ini' }",
       ":10: the sample has no file data/cars.ini. Did you mean data/car.ini?"},
      {"fails = { untracked = 'nothing' }", ":10: the sample has no file nothing."},
      {"fails = { add = 'data/car.ini' }", ":10: the sample already has data/car.ini."},
      {"fails = { add = '../x' }", ":10: \"../x\" is not a plain path"},
      {"fails = { rename = 'logo.png', to = 'ui/badge.png' }", ":10: the sample already has ui/badge.png."},
      {"fails = { in = 'data/car.ini' }", ":10: a step with in needs"},
      {"fails = { in = 'data/car.ini', replace = 'x' }", "needs the key with."},
      {"fails = { in = 'data/car.ini', replace = '', with = 'x', all = true }",
       ":10: replace cannot be empty."},
      {"fails = { in = 'data/car.ini', drop = '[NONE]' }", ":10: data/car.ini does not hold \"[NONE]\"."},
      {"fails = { in = 'data/car.ini', after = '[FUEL]', drop = 'TOTALMASS' }",
       "does not hold \"TOTALMASS\" there."},
      {"fails = { params = { test_mas = 1 } }", "test_mass"},
      {"fails = { add = 'a.kn5', text = 'nul root' }", ":9: the example cannot be built: a.kn5:1: \"nul\""},
      {"fails = [" + doubling + doubling + doubling + "]", ":10: the sketch would make more than the limit"},
  };
  for (const auto& [example, expected] : cases) {
    try {
      result_of(example);
      ADD_FAILURE() << "Accepted: " << example;
    } catch (const UsageError& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("pack.toml:") && message.find(expected) != std::string::npos)
          << message << "\nlacks " << expected;
    }
  }
}

TEST(Scenario, EditsTextInOrder) {
  const auto files = files_after(R"([
    { add = "a.ini", text = "[A]\nX=1\nY=1\n[B]\nX=1\nY=1\n[C]\nZ=1\n" },
    { in = "a.ini", after = "[B]", replace = "X=1", with = "X=2" },
    { in = "a.ini", replace = "Y=1", with = "Y=Y=1", all = true },
    { in = "a.ini", drop = "[C]" },
    { in = "a.ini", under = "[A]", append = "W=3" },
    { in = "a.ini", append = "V=4" },
    { in = "a.ini", as = "pad 1" },
  ])");
  EXPECT_EQ(files.at("a.ini"), "[A]\nX=1\nY=Y=1\nW=3\n[B]\nX=2\nY=Y=1\nV=4\n ");
}

TEST(Scenario, MovesAFolderButNotItsNamesakes) {
  const auto files =
      files_after(R"([{ add = "ui.txt" }, { rename = "ui", to = "old/ui" }, { remove = "skins" }])");
  EXPECT_TRUE(files.contains("old/ui/badge.png"));
  EXPECT_TRUE(files.contains("ui.txt"));
  EXPECT_FALSE(files.contains("ui/badge.png"));
  EXPECT_FALSE(files.contains("skins/blue/preview.jpg"));
}

TEST(ExampleTexts, PutStepsIntoWords) {
  const std::vector<engine::PackText> packs{{"pack.toml", mass_rule + R"(fails = [
    { in = "data/car.ini", after = "[BASIC]", replace = "=1325", with = "=900" },
    { in = "data/car.ini", drop = "[RULES]" },
    { add = "a.txt", text = "one\ntwo", as = "utf-16" },
    { rename = "a.txt", to = "b.txt" },
    { partial = true, params = { test_mass = 950 } },
  ])"}};
  const auto loaded = load_rules(packs);
  const engine::RuleSet& rules = *loaded;
  const ExampleText text = ExampleTexts(packs).of(*rules.find("test/light"));
  EXPECT_EQ(text.fails,
            "In data/car.ini after `[BASIC]`, change `=1325` to `=900`.\n"
            "In data/car.ini, remove `[RULES]`.\n"
            "Add a.txt, saved as UTF-16:\n    one\n    two\n"
            "Rename a.txt to b.txt.\n"
            "Check with --partial.\n"
            "Set `test_mass = 950`.\n");
  EXPECT_EQ(text.passes, "The sample car as it is.\n");
}

}  // namespace
}  // namespace scrutineer::workspace
