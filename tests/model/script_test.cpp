#include "ini/model/script.hpp"

#include <gtest/gtest.h>

#include "core/format.hpp"
#include "core/text.hpp"
#include "csp/language/as_written.hpp"
#include "ini/model/curve.hpp"
#include "io/memory_tree.hpp"

namespace scrutineer::model {
namespace {

using namespace std::string_view_literals;

class GameText : public ::testing::Test {
 protected:
  const io::MemoryTree tree{{}};
  const PackedEntry entry{.name = "packed"};
  const File loose{tree, "loose", "loose"};
  const File packed{loose, entry};

  /// The sections and values that the game ends up with.
  static std::string seen_in(const File& file, std::string_view text) {
    const Script script(file, text);
    std::string result;
    for (const Section& section : script.sections) {
      if (!section.live()) continue;
      result += formatted("[{}]", section.name());
      for (const Key& key : section.keys)
        result += key.live() ? formatted("<{}={}>", key.name(), key.value()) : "";
    }
    return result;
  }

  std::string seen(std::string_view text) const { return seen_in(loose, text); }
  Script script(std::string_view text) const { return {loose, text}; }
};

TEST_F(GameText, AnyLineWithBothBracketsIsAHeader) {
  EXPECT_EQ(seen("x [ A ] y [B]\nK=1"), "[ A ]<K=1>");
  EXPECT_EQ(seen("[A]\n[B\nK=1\nL=]"), "[A]<K=1><L=]>");
}

TEST_F(GameText, ACommentedHeaderOpensItsSection) {
  for (const std::string mark : {";", "//", "#"}) EXPECT_EQ(seen("[A]\n" + mark + "[B]\nK=1"), "[A][B]<K=1>");
}

TEST_F(GameText, BracketsInACommentLoseTheKeyAndTakeThoseBelow) {
  EXPECT_EQ(seen("[A]\nK=1 ; [deg]\nL=2"), "[A][deg]<L=2>");
  const Script read = script("[A]\nK=1 ; [deg]\nL=2");
  EXPECT_EQ(read.find("deg")->interrupts, read.find("A"));
  EXPECT_TRUE(read.find("deg")->keys[0].lost);
}

TEST_F(GameText, ASemicolonEndsAValueOrVoidsTheLine) {
  EXPECT_EQ(seen("[A]\nK=1;x\n;L=2\nM;=3"), "[A]<K=1>");
}

TEST_F(GameText, SlashesAndHashesAreNoComments) {
  EXPECT_EQ(seen("[A]\n// prose\nK=1 // x\n//L=2\n#M=3"), "[A]<K=1 // x><//L=2><#M=3>");
}

TEST_F(GameText, OnlyTheFirstEqualsSignSeparates) {
  EXPECT_EQ(seen("[A]\nK=a=b\nL:2"), "[A]<K=a=b>");
  EXPECT_EQ(script("[A]\nL:2").ignored_lines.at(0)->name, "L:2");
}

TEST_F(GameText, CaseCounts) { EXPECT_EQ(seen("[A]\nK=1\nk=2\n[a]\nK=3"), "[A]<K=1><k=2>[a]<K=3>"); }

TEST_F(GameText, KeysAreNotTrimmedAndValuesOnlyAtTheirEnd) {
  EXPECT_EQ(seen("[A]\nK = 1 \t\r\n L=2"), "[A]<K = 1>< L=2>");
  EXPECT_EQ(script("[A]\nK = 1").find("A")->find("K"), nullptr);
}

TEST_F(GameText, TheFirstValueThatIsNotEmptyWins) {
  EXPECT_EQ(seen("[A]\nK=\nK=1\nK=2"), "[A]<K=1>");
  EXPECT_EQ(script("[A]\nK=\nK=1\nK=2").find("A")->find("K")->value(), "1");
}

TEST_F(GameText, ARepeatedSectionDiscardsTheEarlierOne) {
  EXPECT_EQ(seen("[A]\nK=1\n[B]\n[A]\nL=2"), "[B][A]<L=2>");
}

TEST_F(GameText, KeysAboveTheFirstSectionAreIgnored) {
  EXPECT_EQ(seen("K=1\n[A]"), "[A]");
  EXPECT_EQ(script("K=1\n[A]").ignored_lines.size(), 1);
}

TEST_F(GameText, ThereAreNoQuotesOrContinuations) {
  EXPECT_EQ(seen("[A]\nK=\"a;b\"\nL=1\\\nM=2"), "[A]<K=\"a><L=1\\><M=2>");
}

TEST_F(GameText, ANumberIsZeroWhenEmptyAndAbsentWhereTheGameThrows) {
  const Script read = script("[A]\nEMPTY=\nPROSE=0.36 radius\nCOMMA=1,5\nVECTOR=4,5,6\nWORD=soft");
  const Section& section = *read.find("A");
  EXPECT_EQ(section.find("EMPTY")->number(), 0);
  EXPECT_EQ(section.find("PROSE")->number(), 0.36);
  EXPECT_EQ(section.find("COMMA")->number(), 1);
  EXPECT_EQ(section.find("VECTOR")->value(), "4,5,6");
  EXPECT_EQ(section.find("WORD")->number(), std::nullopt);
}

TEST_F(GameText, AByteOrderMarkIsHarmlessBeforeAHeaderOrComment) {
  EXPECT_EQ(seen("\xEF\xBB\xBF[A]\nK=1"), "[A]<K=1>");
  EXPECT_TRUE(script("\xEF\xBB\xBF[A]").find("A")->plain_header);
  EXPECT_TRUE(script("\xEF\xBB\xBF; note\n[A]").ignored_lines.empty());
}

TEST_F(GameText, OnlyALooseFileEndsAtAnAnsiByteOrControlZ) {
  for (const std::string stop : {"\xB0", "\x1A"}) {
    const std::string text = "[A]\nK=1 ; 90" + stop + "\nL=2\n[B]";
    EXPECT_EQ(seen(text), "[A]<K=1>");
    EXPECT_EQ(seen_in(packed, text), "[A]<K=1><L=2>[B]");
  }
  EXPECT_EQ(seen("[A]\nK=1 ; 90°\nL=2"), "[A]<K=1><L=2>");
}

TEST_F(GameText, Utf16IsUnreadable) {
  EXPECT_EQ(seen("\xFF\xFE[\0A\0]\0"sv), "");
  EXPECT_EQ(seen_in(packed, "[\0A\0]\0"sv), "");
}

TEST_F(GameText, LinesEndInLfOrCrLfButNotInCrAlone) {
  EXPECT_EQ(seen("[A]\r\nK=1\nL=2\r\n"), "[A]<K=1><L=2>");
  EXPECT_EQ(seen("[A]\rK=1\r"), "[A]");
}

TEST_F(GameText, LongLinesAndNamesStayWhole) {
  const std::string name(1000, 'N');
  EXPECT_EQ(seen("[" + name + "]\nK=" + name), "[" + name + "]<K=" + name + ">");
}

TEST_F(GameText, ASectionKnowsItsNumber) {
  const Script read = script("[LIGHT_12]\n[HEADER]");
  EXPECT_EQ(read.find("LIGHT_12")->index(), 12);
  EXPECT_EQ(read.find("HEADER")->index(), std::nullopt);
}

TEST_F(GameText, ThePatchKeepsRepeatedSections) {
  const Script read(loose, csp::written_lines(loose, "[A]\nK = 1 ; \xB0\n[A]\nL = 2"));
  EXPECT_TRUE(read.sections.at(0).live() && read.sections.at(1).live());
  EXPECT_EQ(read.unread, "");
}

TEST_F(GameText, ACurveIsLinearAndClamped) {
  const Curve curve(loose, "prose\n0|10\n10|30\n10|50\n20|0", nullptr, false);
  EXPECT_EQ(curve.at(-5), 10);
  EXPECT_EQ(curve.at(5), 20);
  EXPECT_EQ(curve.at(15), 25);
  EXPECT_EQ(curve.at(99), 0);
  EXPECT_EQ(Curve(loose, "", nullptr, false).at(1), 0);
}

TEST_F(GameText, ARowOfThreeColumnsCountsOnlyWhenPacked) {
  EXPECT_FALSE(Curve(loose, "1|2|3", nullptr, false).rows.at(0).used);
  EXPECT_TRUE(Curve(packed, "1|2|3", nullptr, false).rows.at(0).used);
}

TEST_F(GameText, ALooseCurveEndsAtACtrlZButNotAtAnAnsiByte) {
  EXPECT_EQ(Curve(loose, "0|1 ; \xB0\n5|9", nullptr, false).at(5), 9);
  EXPECT_EQ(Curve(loose, "0|1\n\x1A\n5|9", nullptr, false).at(5), 1);
}

}  // namespace
}  // namespace scrutineer::model
