#include "core/text.hpp"

#include <gtest/gtest.h>

#include "core/location.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/utf8.hpp"

namespace scrutineer {
namespace {

TEST(Like, MatchesStarsBytesAndDigits) {
  EXPECT_TRUE(like("LED_RPM_12", "LED_RPM_#"));
  EXPECT_TRUE(like("LED_RPM_2_", "LED_RPM_#_"));
  EXPECT_TRUE(like("a/b/c.dds", "a/*.dds"));
  EXPECT_TRUE(like("abab", "*ab"));
  EXPECT_TRUE(like("", "*"));
  EXPECT_TRUE(like("WHEEL_LF", "WHEEL_??"));
  EXPECT_FALSE(like("LED_RPM_", "LED_RPM_#"));
  EXPECT_FALSE(like("LED_RPM_1a", "LED_RPM_#"));
  EXPECT_FALSE(like(std::string(2000, 'a'), "*a*a*a*a*a*a*a*a*b"));
}

TEST(Numbers, AreShortAndWhole) {
  EXPECT_EQ(format_number(2e9), "2000000000");
  EXPECT_EQ(format_number(0.1F), "0.1");
  EXPECT_EQ(format_number(-0.0), "0");
  EXPECT_EQ(parse_number("+1.5"), 1.5);
  EXPECT_EQ(parse_number("1,5"), std::nullopt);
  EXPECT_EQ(parse_number("nan"), std::nullopt);
}

TEST(Utf8, FindsTheFirstInvalidByte) {
  EXPECT_EQ(find_invalid_utf8("Scheinwerfer für 夜間, long enough"), std::string_view::npos);
  EXPECT_EQ(find_invalid_utf8("0123456789abcdefg\xE9g"), 17U);
  EXPECT_EQ(find_invalid_utf8("\xC0\x80"), 0U);
  EXPECT_EQ(find_invalid_utf8("a\xED\xA0\x80"), 1U);
}

TEST(Utf8, PrintableTextIsOneSafeLine) {
  EXPECT_EQ(printable("é\x1b[31m\n\xFF\xEF\xBF\xBF"), "é\\x1B[31m\\x0A\\xFF\\uFFFF");
  EXPECT_EQ(shortened("ééééé", 4), "é...");
}

TEST(Utf8, ConvertsWhatWindowsEditorsSave) {
  EXPECT_EQ(to_utf8("r\xE9gime \x80 für"), "régime € für");
  EXPECT_EQ(to_utf8(std::string("\xFF\xFE[\0\xE9\0\x3D\xD8\x97\xDE", 10)), "[é🚗");
  EXPECT_EQ(to_utf16("aé🚗"), std::string("a\0\xE9\0\x3D\xD8\x97\xDE", 8));
  EXPECT_EQ(fold_file_name("Skins\\ÉTÉ/Ж.DDS"), "skins/été/ж.dds");
  EXPECT_EQ(fold_file_name("ȘȚ/ҐЄ/İ\xFF"), "șț/ґє/İ\xFF");
}

TEST(FileNames, AreTheSameExactlyWhenTheyFoldToTheSame) {
  const auto names = {"",      "a/b",   "A\\B",  "a/c", "été", "ÉTÉ", "ÉTÈ",
                      "etete", "Ж.dds", "ж.DDS", "İ",   "i",   "\xFF"};
  for (const char* a : names) {
    for (const char* b : names)
      EXPECT_EQ(is_same_file_name(a, b), fold_file_name(a) == fold_file_name(b)) << a << " and " << b;
  }
}

TEST(Paths, AreRelativeAndConfined) {
  EXPECT_EQ(relative_path("/a/b/c", "/a"), "b/c");
  EXPECT_EQ(relative_path("/a/bc", "/a/b"), "../bc");
  EXPECT_EQ(relative_path("/a", "/a"), ".");
  EXPECT_EQ(relative_path("D:/a", "C:/b"), "D:/a");
  EXPECT_EQ(confined_path("data\\..\\.\\car.kn5"), "car.kn5");
  for (const char* outside : {"../a", "a/../../b", "/etc", "C:\\a", "\\\\host\\a"}) {
    EXPECT_EQ(confined_path(outside), std::nullopt) << outside;
  }
}

TEST(Suggestions, CoverCasePaddingAndSmallEdits) {
  EXPECT_EQ(misspelling("FRONT_LIGHT", "Front Light"), 0);
  EXPECT_EQ(misspelling("LED_RPM_3", "LED_RPM_03"), 0);
  EXPECT_EQ(misspelling("ARROW_SPEED", "ARROW_SPED"), 1);
  EXPECT_EQ(misspelling("FRONT_LIGHT", "FRONT_LIHGT"), 1);
  EXPECT_EQ(did_you_mean("wind_drag.lut", {"wing_lift.lut", "wing_drag.lut"}),
            " Did you mean wing_drag.lut?");
}

TEST(Suggestions, NeverNameAnotherIndexOrCorner) {
  EXPECT_EQ(misspelling("LED_RPM_3", "LED_RPM_4"), std::nullopt);
  EXPECT_EQ(misspelling("LED_RPM_1_1", "LED_RPM_11"), std::nullopt);
  EXPECT_EQ(misspelling("RIM_BLUR_LF", "RIM_BLUR_RF"), std::nullopt);
  EXPECT_EQ(misspelling("COCKPIT_HR", "COCKPIT_LR"), std::nullopt);
  EXPECT_EQ(misspelling("COCKPIT_HR", "CockpitLR"), std::nullopt);
  EXPECT_EQ(misspelling("wing_AOA_CL.lut", "wing_AOA_CD.lut"), std::nullopt);
}

TEST(Locations, CountLinesAndCharacters) {
  const std::string_view text = "[A]\r\nKÉY=välue ; c\r\n";
  const Location place = locate_text({.path = "a.ini"}, text, text.substr(10, 6));
  EXPECT_EQ(describe(place), "a.ini:2:5");
  EXPECT_EQ(place.end_column, 10);
  EXPECT_EQ(place.source_line, "KÉY=välue ; c");
}

}  // namespace
}  // namespace scrutineer
