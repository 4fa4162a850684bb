#include "ini/formats/numeral.hpp"

#include <gtest/gtest.h>

namespace scrutineer::formats {
namespace {

Numeral numeral_of(std::string_view value) { return read_numeral(value).value_or(Numeral{}); }

TEST(Numeral, NeedsALeadingNumber) {
  for (const char* value : {"", " ", "no", "-", ",5"}) EXPECT_FALSE(read_numeral(value)) << value;
}

TEST(Numeral, SplitsWhereTheGameStops) {
  const Numeral torque = numeral_of(" -2.9e3 Nm");
  EXPECT_EQ(torque.digits, "-2.9e3");
  EXPECT_EQ(torque.rest, " Nm");
  EXPECT_EQ(torque.stop, " ");
  EXPECT_EQ(numeral_of("12 \t").rest, "");
  EXPECT_EQ(numeral_of("12 \t").stop, "");
}

TEST(Numeral, StopsAtAWholeCharacterInEitherEncoding) {
  EXPECT_EQ(numeral_of("1\u00A0200").stop, "\u00A0");
  EXPECT_EQ(numeral_of("1\240200").stop, "\u00A0");
}

TEST(Numeral, RunsOnWhereMoreDigitsFollow) {
  for (const char* value : {"0,66", "1 200", "1 200.5 ", "1.2.3", "2O0", "1\u00A0200 kg"})
    EXPECT_TRUE(numeral_of(value).runs_on) << value;
  for (const char* value : {"12", "12,", "2900 Nm", "1 2nd gear", "1  2", "1, 2"})
    EXPECT_FALSE(numeral_of(value).runs_on) << value;
}

TEST(Numeral, RestoresAPointOnlyWhereThatIsPlain) {
  EXPECT_EQ(numeral_of("0,66").with_point, "0.66");
  EXPECT_EQ(numeral_of("0,125").with_point, "0.125");
  EXPECT_EQ(numeral_of("1,2000").with_point, "1.2000");
  EXPECT_EQ(numeral_of(" -082 ").with_point, "-0.82");
  for (const char* value : {"82", "0", "00", "0.82", "082 mm", "1,200", "1,2,3", "1.200,5"})
    EXPECT_EQ(numeral_of(value).with_point, std::nullopt) << value;
}

}  // namespace
}  // namespace scrutineer::formats
