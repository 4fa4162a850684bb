#include <gtest/gtest.h>

#include "asset/launcher_json.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "csp/language/as_written.hpp"
#include "ini/formats/guids.hpp"
#include "ini/formats/ini.hpp"
#include "ini/formats/lut.hpp"
#include "io/memory_tree.hpp"
#include "support/read_error.hpp"

// What the game then makes of an INI's lines is tested with model::Script.
namespace scrutineer::formats {
namespace {

using testing::read_error;

std::string listed(const std::vector<IniLine>& lines) {
  std::vector<std::string> parts;
  parts.reserve(lines.size());
  for (const IniLine& line : lines) {
    parts.push_back(line.kind == IniLine::Kind::header ? formatted("{}[{}]", line.number, line.name)
                    : line.kind == IniLine::Kind::key
                        ? formatted("{}<{}>=<{}>", line.number, line.name, line.value)
                        : formatted("{}?{}", line.number, line.name));
  }
  return join(parts, " ");
}

std::string listed(const std::vector<LutRow>& rows) {
  const auto cell = [](const std::optional<LeadingNumber>& number) {
    return number ? format_number(number->value) : "?";
  };
  std::vector<std::string> parts;
  parts.reserve(rows.size());
  for (const LutRow& row : rows)
    parts.push_back(formatted("{}:{},{}", row.columns, cell(row.x), cell(row.y)));
  return join(parts, " ");
}

std::string json_listed(std::string_view text) {
  std::vector<std::string> parts;
  for (const JsonScalar& scalar : read_launcher_json(text)) parts.push_back(scalar.path + "=" + scalar.text);
  return join(parts, " ");
}

TEST(GameIni, NumbersItsLines) {
  EXPECT_EQ(listed(read_ini("[A]\r\n\r\n; note\nK=1\n  prose ; note\nL=2 ; [deg]")),
            "1[A] 4<K>=<1> 5?prose 6[deg] 6<L>=<2>");
}

TEST(GameIni, EndsAtControlZOrAnAnsiByteWhenLoose) {
  EXPECT_EQ(end_of_loose_text("K=\xC3\xA9"), std::string_view::npos);
  EXPECT_EQ(end_of_loose_text("K=\xE9\x1A"), 2);
  EXPECT_EQ(end_of_loose_text("K\x1A=\xE9"), 1);
}

std::string as_csp_splits(std::string_view text) {
  const io::MemoryTree tree({});
  return listed(csp::written_lines(model::File(tree, "ext_config.ini", "ext_config.ini"), text));
}

TEST(PatchIni, TrimsAndKnowsBothKindsOfComment) {
  EXPECT_EQ(
      as_csp_splits("\xEF\xBB\xBF[ A_... ] ; x\r\n K = 1 // y\n;[B]\n// L=2\nURL = 'https://a/b'\nM =\n"),
      "1[A_...] 2<K>=<1> 5<URL>=<'https://a/b'> 6<M>=<>");
}

TEST(PatchIni, ContinuesValuesAfterABackslashOrInQuotes) {
  EXPECT_EQ(as_csp_splits("[A]\nK = a, \\\n  b\nL = 2"), "1[A] 2<K>=<a, \\\n  b> 4<L>=<2>");
  EXPECT_EQ(as_csp_splits("[A]\nK = \"a;\n[B]\"\nL = 2"), "1[A] 2<K>=<\"a;\n[B]\"> 4<L>=<2>");
  EXPECT_EQ(as_csp_splits("[A]\nK = driver's ; x\nL = 2"), "1[A] 2<K>=<driver's> 3<L>=<2>");
}

TEST(PatchIni, EndsAQuoteAfterAnEscapedBackslashButNotAfterAnEscape) {
  EXPECT_EQ(as_csp_splits("[A]\nK = \"a\\\";b\"\nL = 2"), "1[A] 2<K>=<\"a\\\";b\"> 3<L>=<2>");
  EXPECT_EQ(as_csp_splits("[A]\nK = \"skins\\\\\"\nL = 2"), "1[A] 2<K>=<\"skins\\\\\"> 3<L>=<2>");
}

TEST(PatchIni, OpensASectionAtAnyBracketOutsideQuotes) {
  EXPECT_EQ(as_csp_splits("J = 0\n[A] K = x[1]\nL = 2\n[B\nM = 3"),
            "1<J>=<0> 2[A] 2<K>=<x> 2[1] 3<L>=<2> 4[B]");
}

TEST(PatchIni, SplitsAValueAtCommasOutsideQuotes) {
  EXPECT_EQ(csp::written_items("a, '{ b, c }', \\\n d,, $\" 1 + 1 \""),
            (std::vector<std::string_view>{"a", "{ b, c }", "d"}));
}

TEST(Number, IsNoneWhereADoubleCannotHoldIt) {
  for (const char* text : {"1e999", "-1e999", "1e-999", "inf", "-nan", "+-1", "--1", "."})
    EXPECT_FALSE(leading_number(text)) << text;
  EXPECT_EQ(leading_number("0.0e-999").value_or(LeadingNumber{1}).value, 0);
}

TEST(Number, IsTheLeadingOne) {
  for (const auto& [text, value] : {std::pair("0.36 radius", 0.36),
                                    {"1,5", 1},
                                    {" \t-2", -2},
                                    {"+.5", 0.5},
                                    {"1e3x", 1000},
                                    {"7.", 7},
                                    {"1e", 1}}) {
    EXPECT_EQ(leading_number(text).value_or(LeadingNumber{-99}).value, value) << text;
  }
  EXPECT_EQ(leading_number("1,5").value_or(LeadingNumber{}).rest, ",5");
}

TEST(Number, RoundsAndEndsAsStrtodDoesAtEveryLength) {
  const std::string digits = "90071992547409931234";
  for (size_t length = 1; length <= digits.size(); ++length) {
    for (size_t point = 0; point <= length; ++point) {
      const std::string text = digits.substr(0, length).insert(point, ".") + ".5";
      char* end = nullptr;
      const LeadingNumber number = leading_number(text).value_or(LeadingNumber{});
      EXPECT_EQ(number.value, std::strtod(text.c_str(), &end)) << text;
      EXPECT_EQ(number.rest, end) << text;
    }
  }
}

TEST(Number, IsAbsentWhereTheGameThrows) {
  for (const char* text : {"", "x1", "-", ".", "--1", "- 1", "inf", "nan", "1e999"})
    EXPECT_FALSE(leading_number(text)) << text;
}

TEST(Lut, HasNoCommentsButIgnoresWhatFollowsANumber) {
  EXPECT_EQ(listed(read_lut("1|2 ; a|b\r\n\r\n7000|113,5")), "2:1,2 2:7000,113");
  EXPECT_EQ(listed(read_lut("prose\n;1|2\nSoft|2\n1|2|3")), "1:?,? 2:?,2 2:?,2 3:1,2");
  EXPECT_EQ(read_lut("\n\n1|2").at(0).line, 3);
}

TEST(Lut, TakesSlashesInARatioForItsLabel) { EXPECT_EQ(listed(read_lut("10//50|5.0000")), "2:10,5"); }

TEST(Lut, MayBeInline) {
  EXPECT_TRUE(is_inline_table("(0=1)"));
  EXPECT_FALSE(is_inline_table("power(old.lut"));
  EXPECT_EQ(listed(read_inline_table("(0=1|10=2)")), "2:0,1 2:10,2");
  EXPECT_EQ(listed(read_inline_table("(|0=1||10=2|)")), "2:0,1 2:10,2");
  EXPECT_EQ(listed(read_inline_table("(0=1|5)")), "2:0,1 1:?,?");
}

TEST(Lut, CountsThePartsOfAnInlinePieceThatAreNotEmpty) {
  EXPECT_EQ(read_inline_table("(0=1 10=2)").at(0).parts, 3);
  EXPECT_EQ(read_inline_table("(0==1)").at(0).parts, 2);
  EXPECT_EQ(listed(read_inline_table("(0==1)")), "3:0,1");
}

TEST(LauncherJson, IsFlattenedToPaths) {
  EXPECT_EQ(json_listed(R"({"a": null, "specs": {"bhp": "90"}, "curve": [[0, 1.50]], "b": true})"),
            "a= specs.bhp=90 curve.0.0=0 curve.0.1=1.50 b=true");
}

TEST(LauncherJson, IsReadAsLenientlyAsLaunchersDo) {
  EXPECT_EQ(json_listed("\xEF\xBB\xBF{\"a\": \"x\n\ty\"}"), "a=x  y");
  EXPECT_EQ(json_listed("{\"a\": \"caf\xE9\"}"), "a=caf?");
  EXPECT_EQ(json_listed(R"({"a": 00, "b": [007, 0.5, 100,],})"), "a=0 b.0=7 b.1=0.5 b.2=100");
  EXPECT_EQ(json_listed("{'a': 'http://x', // it's\n /* \" */ \"b\": \"it's\", /* last */ }"),
            "a=http://x b=it's");
}

TEST(LauncherJson, TakesNumbersThatAreNotFiniteForEmpty) {
  EXPECT_EQ(json_listed(R"({"a": NaN, "b": [Infinity,-Infinity, -1, "NaN"]})"),
            "a= b.0= b.1= b.2=-1 b.3=NaN");
}

TEST(LauncherJson, GivesTheOffsetOfAFaultInTheFileItself) {
  try {
    read_launcher_json("{'a': 01, \"b\" ! 2}");
    FAIL();
  } catch (const ReadError& error) {
    EXPECT_EQ(error.offset, 14);
  }
}

TEST(LauncherJson, RefusesWhatIsNoObjectOrTooDeep) {
  EXPECT_EQ(read_error([] { read_launcher_json(" \n"); }), "it is empty");
  EXPECT_EQ(read_error([] { read_launcher_json("[1]"); }), "it is not a JSON object");
  EXPECT_EQ(read_error([] { read_launcher_json("{\"a\":" + std::string(100'000, '[')); }),
            "it is nested past the limit of 32 levels");
  for (const char* cut : {"{", "{\"a", "{\"a\\", "{/*", "{\"a\":0"})
    EXPECT_THROW(read_launcher_json(cut), ReadError) << cut;
}

TEST(LauncherJson, KeepsPathsShortHoweverLongTheNames) {
  std::string text;
  for (int level = 0; level < 30; ++level) text += "{\"" + std::string(500, 'k') + "\":";
  EXPECT_LT(read_launcher_json(text + "1" + std::string(30, '}')).at(0).path.size(), 200);
}

TEST(LauncherJson, KeepsListsAndObjectsWithTheirSizes) {
  std::vector<std::string> parts;
  for (const JsonContainer& container :
       read_launcher_document(R"({"tags": [], "specs": {"a": 1, "b": [1, 2, 3]}})").containers)
    parts.push_back(container.path + "=" + std::to_string(container.count));
  EXPECT_EQ(join(parts, " "), "tags=0 specs.b=3 specs=2");
}

TEST(LauncherJson, NamesAMergeConflictAndZeroBytes) {
  EXPECT_EQ(read_error([] { read_launcher_json("{\r\n<<<<<<< HEAD\r\n\"a\": 1\r\n=======\r\n}"); }),
            "it holds a Git merge conflict that was never resolved");
  EXPECT_EQ(read_error([] { read_launcher_json("{\"a\": \"b" + std::string(20, '\0')); }),
            "it holds zero bytes in place of text, as an interrupted save leaves them");
  EXPECT_EQ(json_listed("{\"a\": 1}" + std::string(20, '\0')), "a=1");
}

TEST(LauncherJson, NamesCharactersThatOnlyLookRight) {
  EXPECT_EQ(read_error([] { read_launcher_json("{\xE2\x80\x9Cname\xE2\x80\x9D: 1}"); }),
            "it has a curly quotation mark where JSON needs a straight one");
  EXPECT_EQ(read_error([] { read_launcher_json("{\"a\":\xC2\xA0\"b\"}"); }),
            "it has a no-break space where JSON needs a plain one");
}

TEST(Guids, AreRefusedWhenDamagedAndReadPastAByteOrderMark) {
  const std::string line = "{0123abcd-0000-1111-2222-333344445555} bank:/car\n";
  EXPECT_THROW(read_guids("<<<<<<< HEAD\n" + line), ReadError);
  EXPECT_THROW(read_guids(line + std::string(40, '\0')), ReadError);
  EXPECT_THROW(read_guids(std::string(40, '\0')), ReadError);
  EXPECT_TRUE(read_guids("\xEF\xBB\xBF" + line).at(0).regular);
}

TEST(Guids, AreRegularOnlyInLowerCaseAndFixedColumns) {
  const std::vector<GuidLine> lines = read_guids(
      "{0123abcd-0000-1111-2222-333344445555} bank:/car\r\n\r\n"
      "{0123ABCD-0000-1111-2222-333344445555} bus:/\n"
      "{0123abcd-0000-1111-2222-333344445555}  bus:/\nprose");
  ASSERT_EQ(lines.size(), 4);
  EXPECT_TRUE(lines[0].regular);
  EXPECT_EQ(lines[0].path, "bank:/car");
  EXPECT_EQ(lines[1].number, 3);
  EXPECT_FALSE(lines[1].regular || lines[2].regular || lines[3].regular);
}

}  // namespace
}  // namespace scrutineer::formats
