#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/toml/toml.hpp"
#include "support/memory_car.hpp"
#include "workspace/examples/scenario.hpp"

// A rule's example shows that it is raised. These show at what level, and that one cause is one finding.
namespace scrutineer::testing {
namespace {

using Verdicts = std::vector<std::string>;

/// The findings of the sample car after steps that are written as in a rule's example.
std::vector<Finding> findings_after(std::string_view steps) {
  const TomlFile parsed("steps.toml", "steps = [" + std::string(steps) + "]");
  workspace::Scenario scenario;
  scenario.apply(parsed.root().required("steps"));
  const auto built = scenario.build();
  return check_car(place_of(CarFiles(built.begin(), built.end()))).findings;
}

Verdicts verdicts_after(std::string_view steps) {
  Verdicts verdicts;
  for (const Finding& finding : findings_after(steps)) {
    const char* level = finding.level == Level::error     ? "error "
                        : finding.level == Level::warning ? "warning "
                                                          : "note ";
    verdicts.push_back(level + finding.rule->id);
  }
  return verdicts;
}

TEST(AbsentLight, IsANoteBesideOnesThatWork) {
  EXPECT_EQ(
      verdicts_after(R"({ in = "data/lights.ini", append = "[LIGHT_3]\nNAME=STOPWATCH\nCOLOR=1,1,1" })"),
      Verdicts{"note lights-ini/missing-mesh"});
  EXPECT_EQ(verdicts_after(R"({ in = "data/lights.ini", append = "[BRAKE_1]\nNAME=THIRD\nCOLOR=300,0,0" })"),
            Verdicts{"note lights-ini/missing-mesh"});
}

TEST(AbsentLight, IsAWarningWhereTheCarLosesItsFunction) {
  for (const std::string name : {"TAIL_LAMPS", "HEADLAMPS", "RAIN_LAMP"}) {
    EXPECT_EQ(verdicts_after(R"({ in = "data/lights.ini", with = "OTHER", replace = ")" + name + "\" }"),
              Verdicts{"warning lights-ini/missing-mesh"})
        << name;
  }
}

TEST(AbsentLight, IsAWarningWhereItIsNearlyNamed) {
  for (const std::string name : {"TAIL_LAMP", "TAIL_LAMPS_SUB1"}) {
    EXPECT_EQ(verdicts_after(R"({ in = "data/lights.ini", append = "[BRAKE_1]\nNAME=)" + name + "\" }"),
              Verdicts{"warning lights-ini/missing-mesh"})
        << name;
  }
}

TEST(AbsentLight, IsNoFaultWhereTheCarNeedsCspAndThatSwitchesTheFileOff) {
  const std::string switched_off = R"({ in = "data/lights.ini", replace = "TAIL_LAMPS", with = "OTHER" },
    { in = "extension/ext_config.ini", append = "[DATA]\nDISABLE_LIGHTSINI = 1" },)";
  EXPECT_EQ(verdicts_after(switched_off), Verdicts{"warning lights-ini/missing-mesh"});
  EXPECT_EQ(verdicts_after(switched_off +
                           R"({ in = "data/car.ini", replace = "VERSION=1", with = "VERSION=extended-2" })"),
            Verdicts{});
}

TEST(LeftoverFile, IsOneWarning) {
  EXPECT_EQ(verdicts_after(R"({ in = "data/damage.ini", replace = "REAR_BUMPER", with = "NOSE" },
                              { in = "data/damage.ini", append = "[VISUAL_OBJECT_1]\nNAME=SIDE_POD" })"),
            Verdicts{"warning damage-ini/missing-node"});
  EXPECT_EQ(
      verdicts_after(
          R"({ in = "data/digital_instruments.ini", replace = "LED_RPM_", with = "OLD_", all = true })"),
      Verdicts{"warning digital-instruments-ini/missing-mesh"});
  EXPECT_EQ(verdicts_after(R"({ in = "data/brakes.ini", replace = "=ROTOR_", with = "=DRUM_", all = true })"),
            Verdicts{"warning brakes-ini/missing-mesh"});
}

TEST(Series, IsANoteOnlyWhenOneStepTooLong) {
  const std::string edit =
      R"({ in = "data/digital_instruments.ini", replace = "END_INDEX=9", with = "END_INDEX=)";
  EXPECT_EQ(verdicts_after(edit + "10\" }"), Verdicts{"note digital-instruments-ini/missing-mesh"});
  EXPECT_EQ(verdicts_after(edit + "11\" }"), Verdicts{"warning digital-instruments-ini/missing-mesh"});
}

TEST(SteeringAnimation, CrashesTheGameOnlyBesideAShiftAnimation) {
  EXPECT_EQ(verdicts_after(R"({ remove = "animations/steer.ksanim" })"),
            Verdicts{"error driver/steer-clip-missing"});
  EXPECT_EQ(verdicts_after(R"({ remove = "animations" })"), Verdicts{"warning driver/steer-clip-missing"});
}

TEST(Shader, IsAnErrorOnlyWhenNearlyStock) {
  const std::string edit = R"({ remove = "extension" },
    { in = "coupe.kn5", replace = "material mirror", with = "material mirror shader=)";
  EXPECT_EQ(verdicts_after(edit + "ksPerPixle\" }"), Verdicts{"error material/unknown-shader"});
  EXPECT_EQ(verdicts_after(edit + "smGlass\" }"), Verdicts{"warning material/unknown-shader"});
  EXPECT_EQ(verdicts_after(edit + "KsPerPixel\" }"), Verdicts{});
}

bool version_fix_is_safe(const std::string& lights) {
  for (const Finding& finding : findings_after(R"({ remove = "data/lights.ini" },
      { add = "data/lights.ini", text = ")" + lights +
                                               "\" }")) {
    if (finding.rule->id == "lights/version") return finding.fix.value_or(Fix()).safe;
  }
  ADD_FAILURE() << "no finding for " << lights;
  return false;
}

TEST(UnreadableModel, IsNotReplacedByALowerLod) {
  const std::string mesh =
      R"({ in = "coupe_lod_b.kn5", under = "null REAR_BUMPER", append = "mesh DISPLAY_DATA" })";
  EXPECT_EQ(verdicts_after(mesh + R"(, { in = "coupe.kn5", as = "cut 100" })"),
            Verdicts{"error file/damaged"});
}

TEST(LightsVersion, IsANoteOnlyInAPackedCarThatLosesNothing) {
  const auto verdicts = [](const std::string& more, const std::string& loose) {
    return verdicts_after(R"({ in = "data/lights.ini", replace = "VERSION=3", with = "VERSION=2" },
        { in = "data/lights.ini", replace = "OFF_COLOR=55,55,65", with = ")" +
                          more + R"(" },
        { add = "data.acd", text = "acd loose=)" +
                          loose + "\" }");
  };
  EXPECT_EQ(verdicts(";", "remove"), Verdicts{"note lights/version"});
  EXPECT_EQ(verdicts(";", "keep"), Verdicts{"warning lights/version"});
  EXPECT_EQ(verdicts("OFF_COLOR=1,1,1", "remove"), Verdicts{"warning lights/version"});
}

TEST(LightsVersion, HasASafeFixWhereNoLightChanges) {
  const std::string second = R"([HEADER]\nVERSION=2\n)";
  const std::string brake = R"([BRAKE_0]\nNAME=TAIL_LAMPS\nCOLOR=300,0,0\n)";
  EXPECT_TRUE(version_fix_is_safe(brake));
  EXPECT_TRUE(version_fix_is_safe(brake + "OFF_COLOR=0,0,0"));
  EXPECT_TRUE(version_fix_is_safe(second + brake + "OFF_COLOR=20,0,0"));
  EXPECT_FALSE(version_fix_is_safe(brake + "OFF_COLOR=20,0,0"));
  // Without OFF_COLOR, a light that is off keeps its material's own glow.
  EXPECT_FALSE(version_fix_is_safe(second + R"([LIGHT_0]\nNAME=HEADLAMPS\nOFF_COLOR=0,0,0)"));
}

}  // namespace
}  // namespace scrutineer::testing
