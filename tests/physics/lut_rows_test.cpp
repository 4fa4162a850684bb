#include <gtest/gtest.h>

#include <string>

#include "support/memory_car.hpp"

namespace scrutineer::physics {
namespace {

/// The number breaks of a file's rows, each in brackets.
std::string number_breaks_in(const std::string& name, const std::string& text) {
  static const engine::Policy policy(workspace::load_rules());
  const engine::Place place = testing::place_of(testing::sample_with("data/" + name, text));
  const std::string breaks = "find(curves, '" + name + "').rows.number_breaks";
  return engine::query(place, policy, {}, "car", "join(map(c in " + breaks + ": '[{c}]'), '')").at(0).value;
}

TEST(NumberBreaks, AreTheCharactersBetweenANumberAndFurtherDigits) {
  EXPECT_EQ(number_breaks_in("power.lut", "3'500|230,5\n"), "['][,]");
  EXPECT_EQ(number_breaks_in("power.lut", "0|1\n1|2Nm\n2|3, 4\n3|4,\n4|5;6\n5,0|6\n"), "[,]");
}

TEST(NumberBreaks, AreWholeCharactersInUtf8) {
  EXPECT_EQ(number_breaks_in("power.lut", "3\u2019500|230\n"), "[\u2019]");
  EXPECT_EQ(number_breaks_in("power.lut", std::string("3\x92") + "500|230\n"), "[\u2019]");
}

TEST(NumberBreaks, LeaveOutTheLabelOfARatio) {
  EXPECT_EQ(number_breaks_in("final.rto", "10-37|3,7\n"), "[,]");
}

TEST(InlineLut, CrashesOnAPieceThatHasLostItsBar) {
  const engine::Policy policy(workspace::load_rules());
  const engine::Place place = testing::place_of(testing::sample_with(
      "data/ctrl_ebb.ini", "[CONTROLLER_0]\nINPUT=GAS\nLUT=(|0=1|1=2 2=3|3=44=5|6==7|)\n"));
  const std::string crashing = "join(filter(r in curves.rows: r.crashes).text, ',')";
  EXPECT_EQ(engine::query(place, policy, {}, "car", crashing).at(0).value, "1=2 2=3,3=44=5");
}

}  // namespace
}  // namespace scrutineer::physics
