#include <gmock/gmock.h>

#include "core/format.hpp"
#include "core/text.hpp"
#include "engine/compiled.hpp"
#include "support/memory_car.hpp"

// What a pack can say beyond a plain rule, each tried on the sample car.
namespace scrutineer::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Pack : public ::testing::Test {
 protected:
  void load(const std::string& text) { policy.emplace(workspace::load_rules({{"pack.toml", text}})); }

  std::string refusal(const std::string& text) {
    try {
      load(text);
    } catch (const UsageError& error) {
      return error.what();
    }
    return "";
  }

  static std::string rule(const std::string& keys) { return "[rule.'own/rule']\nlevel = 'warning'\n" + keys; }

  std::vector<Finding> findings(const CarFiles& files = sample_files()) const {
    std::vector<Finding> all = engine::check(place_of(files), *policy, {}).findings;
    std::erase_if(all, [](const Finding& finding) { return finding.rule->id != "own/rule"; });
    return all;
  }

  /// The text of `path` after the fix of the only finding.
  std::string fixed(const std::string& path, std::string text) const {
    const std::vector<Finding> found = findings(sample_with(path, text));
    if (found.size() != 1 || !found[0].fix) return "no fix";
    const Edit& edit = found[0].fix->edits.at(0);
    return text.replace(edit.offset, edit.length, edit.text);
  }

  std::string typo_in(const std::string& each, const std::string& condition, const std::string& top = "") {
    load(top + rule(formatted("each = '{}'\nrequire = '{}'\nmessage = 'No.'\n", each, condition)));
    for (const NotChecked& group : engine::check(place_of(sample_files()), *policy, {}).not_checked) {
      if (group.rules.at(0)->id == "own/rule") return group.cause;
    }
    return "";
  }

  std::optional<engine::Policy> policy;
};

TEST_F(Pack, DefinitionsTakeArgumentsAndKeepTheirVariablesToThemselves) {
  load(R"([define.share]
takes = { part = "number", whole = "list of number" }
let.all = 'sum(x in whole: x)'
is = 'part / all'
[define.mass]
gives = "number"
is = 'ini("car.ini", "BASIC", "TOTALMASS")'
)" + rule(R"(each = "car"
require = 'false'
message = "{map(x in [1, 3]: share(share(x, [0.5]), [x, 8 - x]))} of {mass()}"
)"));
  EXPECT_EQ(findings().at(0).message, "0.25 and 0.75 of 1325");
}

TEST_F(Pack, DefinitionsAreTypedAndCannotCallThemselves) {
  const std::string twice = "[define.twice]\ntakes = { n = 'number' }\nis = 'n * 2'\n";
  EXPECT_THAT(refusal(twice + rule("each = 'car'\nrequire = 'twice(\"a\") > 1'\nmessage = ''")),
              HasSubstr("a number is needed here"));
  EXPECT_THAT(refusal("[define.a]\ntakes = { s = 'secton' }\nis = '1'"),
              HasSubstr("pack.toml:2: there is no type secton. Did you mean section?"));
  EXPECT_THAT(refusal("[define.loop]\nis = 'loop()'"), HasSubstr("there is no function loop"));
  std::string chain = "[define.f0]\nis = '1'\n";
  for (int i = 1; i < 400; ++i) chain += formatted("[define.f{}]\nis = 'f{}() + f{}()'\n", i, i - 1, i - 1);
  EXPECT_THAT(refusal(chain), HasSubstr("too deeply nested"));
}

TEST_F(Pack, ItsOwnNamesChangeNoBuiltInRule) {
  load(R"([params]
max_collider_triangles = 1
[define.lights]
is = '"mine"'
)" + rule("each = 'car'\nrequire = 'false'\nmessage = '{lights()} {params.max_collider_triangles}'"));
  const TargetReport report = engine::check(place_of(sample_files()), *policy, {});
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].message, "mine 1");
  EXPECT_THAT(report.pack_remarks,
              ElementsAre(HasSubstr("pack.toml:2: max_collider_triangles is this pack's own")));
}

TEST_F(Pack, TheFirstLevelWhoseConditionHoldsCountsUnlessSettingsGiveOne) {
  load(rule(R"(each = 'section("drivetrain.ini", "GEARS").keys'
where = 'name in ["GEAR_1", "GEAR_2", "GEAR_6"]'
require = 'false'
level_when.error = 'number > 3'
level_when.note = 'number > 2'
message = "{name}"
)"));
  const auto levels = [this] {
    std::vector<std::string> all;
    for (const Finding& finding : findings())
      all.push_back(formatted("{} {}", finding.message, level_name(finding.level)));
    return all;
  };
  EXPECT_THAT(levels(), ElementsAre("GEAR_1 error", "GEAR_6 warning", "GEAR_2 note"));
  policy->set_level("own/rule", "note");
  EXPECT_THAT(levels(), ElementsAre("GEAR_1 note", "GEAR_2 note", "GEAR_6 note"));
}

TEST_F(Pack, AFixSetsAKeyWhateverIsMissing) {
  load(rule(R"(each = 'script("own.ini")'
require = 'ini("own.ini", "A", "K") == 3'
message = "No."
fix = { title = "Set it", set = "A/K", to = "{1 + 2}", safe = 'count(sections) == 1' }
)"));
  EXPECT_EQ(fixed("data/own.ini", "[A]\nK=1 ; why\n"), "[A]\nK=3 ; why\n");
  EXPECT_EQ(fixed("data/own.ini", "[A] ; top\r\nL=1\r\n"), "[A] ; top\r\nK=3\r\nL=1\r\n");
  EXPECT_EQ(fixed("data/own.ini", "\xEF\xBB\xBF[B]\nK=1"), "\xEF\xBB\xBF[A]\nK=3\n\n[B]\nK=1");
  EXPECT_TRUE(findings(sample_with("data/own.ini", "[A]\n")).at(0).fix->safe);
  EXPECT_FALSE(findings(sample_with("data/own.ini", "[A]\n[B]\n")).at(0).fix->safe);
}

TEST_F(Pack, ItemsInDifferentPlacesAreSeparateFindingsUnlessTogether) {
  const std::string gears = rule(R"(each = 'section("drivetrain.ini", "GEARS")'
for.gear = '1..COUNT + 2'
require = 'key("GEAR_{gear}") < 2'
at = 'key("GEAR_{gear}")'
suggest = "nothing"
message = "Gear {gear}."
)");
  const auto messages = [this] {
    std::vector<std::string> all;
    for (const Finding& finding : findings())
      all.push_back(formatted("{} {}", finding.message, finding.items.size()));
    return all;
  };
  load(gears);
  EXPECT_THAT(messages(), ElementsAre("Gear 7. (And 1 more.) 2", "Gear 1. 0", "Gear 2. 0"));
  load(gears + "together = true");
  EXPECT_THAT(messages(), ElementsAre("Gear 1. (And 3 more.) 4"));
}

TEST_F(Pack, AMisspeltLiteralLeavesTheRuleNotChecked) {
  EXPECT_THAT(typo_in(R"(sections("tyre.ini", "FRONT"))", "true"),
              HasSubstr("pack.toml:3 (the game reads no file tyre.ini. Did you mean tyres.ini?"));
  EXPECT_THAT(typo_in(R"(section("car.ini", "BASICS"))", "true"), HasSubstr("Did you mean BASIC?"));
  EXPECT_THAT(typo_in(R"(section("car.ini", "BASIC"))", "not (TOTALMAS < 5000)"),
              HasSubstr("pack.toml:4 (the game reads no key TOTALMAS. Did you mean TOTALMASS?"));
  EXPECT_THAT(typo_in("car", R"(all(s in sections("aero.ini", "WING_#"): not (s.CORD > 9)))"),
              HasSubstr("Did you mean CHORD?"));
  EXPECT_THAT(typo_in(R"(sections("lights.ini", "LIGTH_#"))", "true"), HasSubstr("Did you mean LIGHT_#?"));
  EXPECT_THAT(typo_in("key", R"(name != "TOTALMAS")"), HasSubstr("Did you mean TOTALMASS?"));
  EXPECT_THAT(typo_in("script", R"(name != "brake.ini")"), HasSubstr("Did you mean brakes.ini?"));
  EXPECT_THAT(typo_in("node", R"(kind != "meshh")"), HasSubstr("Did you mean mesh?"));
  EXPECT_THAT(typo_in("node", R"(kind not in ["null", "dummy"])"), HasSubstr("It is one of null, mesh"));
  EXPECT_THAT(typo_in("car", R"(ini("drivetrain.ini", "TRACTION", "TYPE") != "4X4")"),
              HasSubstr("knows no TYPE of \"4X4\""));
}

TEST_F(Pack, AMisspeltArgumentLeavesTheRuleNotChecked) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"(count(csp.problems("@")) == 0)", "lua-*", "lua-sintax"},
      {R"(count(csp.names("@")) == 0)", "module", "*"},
      {R"(all(kind in ["node", "@"]: count(csp.names(kind)) == 0))", "file", "files"},
      {R"(not csp.switches_off("@"))", "lights.ini", "ligths.ini"},
      {R"(count(csp.keys("@", "*")) == 0)", "LEAGUE_*", "SHADER_REPLACMENT*"},
      {R"(count(csp.keys("*", "@")) == 0)", "PROP_#", "MATERAILS"},
      {R"(exists(clip("@")))", "car_door_L.ksanim", "stear.ksanim"},
      {R"(exists(clip("@")))", "bonnet.ksanim", "steer"},
      {R"(all(m in materials: exists(m.texture_in("@"))))", "txVariation", "txNormla"},
      {R"(all(m in materials: m.property("@") > 0))", "ksDiffuse", "ksdiffuse"},
      {R"(exists(ui.value("@")))", "torqueCurve.12.1", "specs.wieght"}};
  for (const auto& [require, right, wrong] : cases) {
    EXPECT_THAT(typo_in("car", replace_all(require, "@", right)), IsEmpty());
    EXPECT_THAT(typo_in("car", replace_all(require, "@", wrong)), HasSubstr("knows no \"" + wrong));
  }
  const std::string asked = "[define.asked]\ntakes = { kind = 'text' }\nis = 'count(csp.names(kind))'\n";
  EXPECT_THAT(typo_in("car", R"(asked("node") + asked("nodes") > 0)", asked),
              HasSubstr("Did you mean node?"));
}

TEST_F(Pack, RightAndUnrelatedAndDeclaredLiteralsAreNoTypos) {
  EXPECT_THAT(typo_in(R"(sections("Tyres.ini", "FRONT*"))", "WIDTH > 0 and not (LEAGUE_MARK > 0)"),
              IsEmpty());
  EXPECT_THAT(typo_in(R"(section("drivetrain.ini", "GEARS"))", "not (GEAR_12 > 0)"), IsEmpty());
  EXPECT_THAT(typo_in("car", R"(not exists(ini("league.ini", "BASICS", "TOTALMAS")))"), IsEmpty());
  EXPECT_THAT(typo_in("node", R"(kind like ["*mesh", "null"])"), IsEmpty());
  EXPECT_THAT(typo_in(R"(section("car.ini", "BASICS"))", "true", "own_names = ['BASICS']\n"), IsEmpty());
}

TEST(BuiltInRules, HoldNoTypo) {
  const auto rules = workspace::load_rules({}, engine::Compilation::at_once);
  const engine::Compiled& compiled = rules->compiled();
  for (const engine::Rule& rule : compiled.rules) {
    const engine::Conventions* conventions = rules->conventions(*rule.target);
    const auto typo = conventions != nullptr ? conventions->find_typo(rule, compiled) : std::nullopt;
    EXPECT_FALSE(typo) << compiled.infos[rule.entry].id << ": " << typo.value_or(engine::Typo()).sentence;
  }
}

TEST_F(Pack, ListsOfConditionsFindWhatTheirLongFormsDo) {
  const auto found = [&](const std::string& keys) {
    load(rule("each = 'car'\nmessage = 'No.'\n" + keys));
    std::string all;
    for (const Finding& finding : findings()) all += describe(finding.location) + finding.message;
    return all;
  };
  // True, false, and absent with a near-miss.
  const std::vector<std::string> conditions{R"(ini("car.ini", "BASIC", "TOTALMASS") > 1)",
                                            R"(ini("car.ini", "FUEL", "MAX_FUEL") < 1)",
                                            R"(ini("car.ini", "FUEL", "MAX_FUE{1}") > 1)"};
  EXPECT_NE(found(formatted("forbid = '{}'", conditions[0])), "");
  EXPECT_EQ(found(formatted("forbid = '{}'", conditions[2])), "");
  for (size_t i = 0; i < conditions.size(); ++i) {
    const std::string& a = conditions[i];
    const std::string& b = conditions[(i + 1) % conditions.size()];
    const std::string list = formatted(" = ['{}', '{}']", a, b);
    EXPECT_EQ(found("require" + list), found(formatted("require = '{} and {}'", a, b)));
    EXPECT_EQ(found("require.any" + list), found(formatted("require = '{} or {}'", a, b)));
    EXPECT_EQ(found("forbid" + list), found(formatted("require = 'not ({} or {})'", a, b)));
    EXPECT_EQ(found("forbid.all" + list), found(formatted("require = 'not ({} and {})'", a, b)));
  }
  EXPECT_EQ(found("forbid = 'true'\nwhere = ['true', 'false']"), "");
  EXPECT_NE(found("forbid = 'true'\nwhere = ['true', { any = ['false', 'true'] }]"), "");
  EXPECT_NE(found("require = 'true'\nforbid = 'true'"), "");
  EXPECT_NE(found("require = 'false'\nforbid = 'false'"), "");
}

TEST_F(Pack, AMessageSaysTheFirstCaseThatHoldsAndEachAddition) {
  load(R"([define.size]
takes = { n = "number" }
is = [{ when = 'n > 2', say = "big {n}" }, { is = '"small"' }]
)" + rule(R"(each = "car"
for.n = '1..3'
let.twice = [{ when = ['n > 1', 'n < 3'], is = '2 * n' }, { is = '0' }]
forbid = 'true'
message = [
  { when = 'n > 2', say = "Three." }, { when = 'n > 1', say = "Two." }, { say = "One." },
  { when = 'n > 1', add = "It is {size(n)}." }, { when = 'twice > 0', add = "Twice is {twice}." }, "End.",
])"));
  std::vector<std::string> messages;
  const std::vector<Finding> found = findings();
  for (const Finding& item : found.at(0).items) messages.push_back(item.message);
  EXPECT_THAT(messages,
              ElementsAre("One. End.", "Two. It is small. Twice is 4. End.", "Three. It is big 3. End."));
}

TEST_F(Pack, TablesAreLoopedOverAndReadByField) {
  load(R"([table.limits]
optional = ["why"]
rows = [
  { key = "FUEL", most = 1000, tags = [], why = "x" },
  { key = "MAX_FUEL", most = 1, tags = ["a", "b"] },
]
[define.most]
takes = { row = "row of limits" }
is = 'row.most'
)" + rule(R"(each = "car"
for.limit = 'tables.limits'
forbid = 'ini("car.ini", "FUEL", limit.key) > most(limit)'
message = "{limit}: {limit.tags}, {limit.why}, {sum(tables.limits.most)}, {find(tables.limits, 'FUEL/x').most}"
)"));
  EXPECT_EQ(findings().at(0).message, "MAX_FUEL: a and b, nothing, 1001, 1000");
}

TEST_F(Pack, AFaultInAListOrTableIsRefusedAtItsOwnLine) {
  const auto of_rule = [&](const std::string& keys) { return refusal(rule("each = 'car'\n" + keys)); };
  EXPECT_THAT(of_rule("message = 'x'\nforbid = [\n'true',\n'1 > nope',\n]"),
              HasSubstr("pack.toml:7: in forbid, at `nope`"));
  EXPECT_THAT(of_rule("message = 'x'\nforbid = [\n'1 >',\n'true',\n]"),
              HasSubstr("pack.toml:6: in forbid, at the end"));
  EXPECT_THAT(of_rule("message = 'x'"), HasSubstr("require or forbid"));
  EXPECT_THAT(of_rule("message = 'x'\nforbid = []"), HasSubstr("at least one condition"));
  EXPECT_THAT(of_rule("forbid = 'true'\nmessage = [{ when = 'true', say = 'x' }]"),
              HasSubstr("without `when`"));
  EXPECT_THAT(of_rule("forbid = 'true'\nmessage = [{ when = 'true', add = 'x' }]"), HasSubstr("above it"));
  EXPECT_THAT(of_rule("let.x = [{ is = '1' }, { is = '2' }]"), HasSubstr("never reached"));
  EXPECT_THAT(of_rule("forbid = [" + join(std::vector<std::string>(5000, "'true'"), ",") + "]"),
              HasSubstr("too long"));
  EXPECT_THAT(of_rule("forbid = 'count(tables.csp_switchs) > 0'"), HasSubstr("Did you mean csp_switches?"));
  EXPECT_THAT(refusal("[table.t]\nrows = [{ a = 1 },\n{ a = 'x' }]"),
              HasSubstr("pack.toml:3: a must be a number"));
  EXPECT_THAT(refusal("[table.t]\nrows = [{ a = 1 }, { b = 1 }]"), HasSubstr("this row has no b"));
}

TEST_F(Pack, SlipsAreFoundInListsCasesAndTables) {
  const std::string table = "[table.t]\nrows = [{ file = 'tyre.ini', kind = 'mseh', asked = 'nodes' }]\n";
  EXPECT_THAT(typo_in("car", "all(r in tables.t: exists(script(r.file)))", table), HasSubstr("tyres.ini"));
  EXPECT_THAT(typo_in("node", "kind in tables.t.kind", table), HasSubstr("mseh"));
  EXPECT_THAT(typo_in("car", "all(r in tables.t: count(csp.names(r.asked)) == 0)", table),
              HasSubstr("nodes"));
  EXPECT_THAT(typo_in("car", "odd()", R"([define.odd]
is = [{ when.any = ['false', 'exists(script("tyre.ini"))'], is = 'true' }, { is = 'false' }]
)"),
              HasSubstr("tyres.ini"));
}

TEST(Patterns, AQuestionMarkIsOneCharacter) {
  EXPECT_TRUE(like("RÄD", "R?D"));
  EXPECT_FALSE(like("RÄD", "R??D"));
  EXPECT_FALSE(like("車", "*??"));
  EXPECT_TRUE(
      like("R\xC4"
           "D",
           "R?D"));
}

}  // namespace
}  // namespace scrutineer::testing
