#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "csp/views/expansion.hpp"
#include "host/disk.hpp"
#include "io/memory_tree.hpp"
#include "support/places.hpp"

namespace scrutineer {
namespace {

using Files = io::MemoryTree::Files;
using Json = nlohmann::json;
using ::testing::HasSubstr;

std::string shown(Files files, bool as_json, const Files& game = {}) {
  const io::MemoryTree tree(std::move(files));
  const std::string path = "car/extension/ext_config.ini";
  return views::show_expansion({.tree = tree,
                                .path = path,
                                .expand = true,
                                .game = game.empty() ? nullptr : std::make_shared<io::MemoryTree>(game)},
                               as_json);
}

Json expanded(const std::string& config, Files files = {}, const Files& game = {}) {
  files["car/extension/ext_config.ini"] = config;
  return Json::parse(shown(std::move(files), true, game));
}

/// The items that a key gets from this expression, joined; "dropped" if the key is.
std::string value_of(const std::string& lua) {
  const Json section = expanded("[A]\nL = 1\nK = $\" " + lua + " \"")["A"];
  return section.contains("K") ? join(section["K"].get<std::vector<std::string>>(), ",") : "dropped";
}

std::string refusal(const std::string& config) {
  try {
    expanded(config);
  } catch (const ReadError& error) {
    return error.what();
  }
  return "none";
}

std::string refusal_of_lua(const std::string& lua) { return refusal("[A]\nK = $\" " + lua + " \""); }

TEST(Expansion, MultipliesListsAndNumbersSections) {
  EXPECT_EQ(expanded("[DEFAULTS]\nSides = L, R\n[A_...]\nK_... = RIM_${Sides}F\n[A_0]\nK = $Unset"),
            Json::parse(R"({"A_0": {"K": ["$Unset"]}, "A_1": {"K_0": ["RIM_LF", "RIM_RF"]}})"));
}

TEST(Expansion, GeneratesFromTemplatesWithMixins) {
  EXPECT_EQ(expanded("[MIXIN: Glow]\nCOLOR = $Level\n[TEMPLATE: Led]\n@OUTPUT = LED_$1\n"
                     "@ = Glow, Level = $\" $1 * 10 \"\n[]\n@GENERATOR = Led, 2"),
            Json::parse(R"({"LED_1": {"COLOR": ["10"]}, "LED_2": {"COLOR": ["20"]}})"));
}

TEST(Expansion, IsTheSameWithCrlfAndAByteOrderMark) {
  const std::string config = "[A]\nK = a, \\\n  b ; c\nL = \"one\ntwo\"\nM = $\"\n  1 +\n  2\n\"\nN =\n";
  EXPECT_EQ(expanded("\xEF\xBB\xBF" + replace_all(config, "\n", "\r\n")), expanded(config));
  EXPECT_EQ(expanded(config)["A"]["M"][0], "3");
}

TEST(Expansion, ReadsTheCarsDataAndTheGamesIncludesInAnyCase) {
  EXPECT_EQ(expanded("[INCLUDE: Common\\Tank.ini]", {{"car/data/car.ini", "[FUEL]\nMAX_FUEL=60"}},
                     {{"extension/config/cars/common/tank.ini",
                       "[A]\nK = $\" read('data/car.ini/FUEL/MAX_FUEL', 0) / 2 \""}}),
            Json::parse(R"({"A": {"K": ["30"]}})"));
}

TEST(Expansion, NoIncludeLeadsOutOfTheCar) {
  EXPECT_EQ(expanded("[INCLUDE]\nINCLUDE = ../../secret.ini, /secret.ini, ..\\..\\secret.ini",
                     {{"secret.ini", "[A]\nK = 1"}}),
            Json::object());
}

TEST(Expansion, TextGivesThePlaceOfEachSection) {
  EXPECT_EQ(
      shown({{"car/extension/ext_config.ini", "[INCLUDE: parts/a.ini, b.ini]"},
             {"car/extension/parts/a.ini", "\n[A_...]\nK = 'x, y', z"}},
            false),
      "; As CSP expands it: 1 section\n; extension/ext_config.ini:1: b.ini is not found, and is skipped.\n\n"
      "[A_0] ; extension/parts/a.ini:2\nK = \"x, y\", z\n");
}

TEST(Expansion, StopsAtEachLimit) {
  const std::string ten = "[DEFAULTS]\nD = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9\n";
  EXPECT_EQ(refusal(ten + "[A]\nK = ${D}${D}${D}${D}"), "none");
  EXPECT_THAT(refusal(ten + "[A]\nK = ${D}${D}${D}${D}${D}"), HasSubstr("10000 items"));
  EXPECT_THAT(refusal("[TEMPLATE: T]\nK = 1\n[A]\n@GENERATOR = T, 1000, 1000"), HasSubstr("20000 rounds"));
  EXPECT_THAT(refusal("[MIXIN: M]\n@ = M\n[A]\n@ = M"), HasSubstr("the mixin M leads back"));
  EXPECT_THAT(refusal("[TEMPLATE: T EXTENDS T]\n[T]"), HasSubstr("the template T leads back"));
  EXPECT_THAT(refusal("[TEMPLATE: T]\n@GENERATOR = T\n[T]"), HasSubstr("the template T leads back"));
  EXPECT_THAT(refusal("[DEFAULTS]\nX = ${X}a, ${X}b\n[A]\nK = ${X:?}"), HasSubstr("limit"));
}

TEST(Sandbox, HasNoWayToFilesProgramsOrBytecode) {
  for (const std::string name : {"io", "os", "require", "package", "debug", "load", "loadstring", "loadfile",
                                 "dofile", "string.dump", "collectgarbage", "coroutine", "print"})
    EXPECT_EQ(value_of("type(" + name + ")"), "nil") << name;
}

TEST(Sandbox, NothingGetsRoundItsLimits) {
  for (const std::string lua : {
           "while true do pcall(function() while true do end end) end",
           "xpcall(error, function() while true do end end)",
           "return ('a'):rep(40):find(('a*'):rep(20) .. 'b')",
           "return string.gsub(('a'):rep(40), ('.-'):rep(20) .. 'b', '')",
           "for _ in ('a'):rep(40):gmatch(('[a-z]?'):rep(40) .. 'b') do end",
           "return (''):rep(2e9)",
           "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(9999) .. #t end) end",
           "local t = {} t[1] = t return t",
       })
    EXPECT_THAT(refusal_of_lua(lua), HasSubstr("past the limit")) << lua;
  EXPECT_EQ(value_of("setmetatable({}, {__gc = function() while true do end end}) return 1"), "1");
}

TEST(Sandbox, OrdinaryPatternsAndLoopsStillWork) {
  EXPECT_EQ(value_of("{('12, 34, 56'):match('(%d+),%s*(%d+),%s*(%d+)')}"), "12,34,56");
  EXPECT_EQ(value_of("#(' word '):rep(200):match('^%s*(.-)%s*$')"), "1198");
  EXPECT_EQ(value_of("local n = 0 for i = 1, 1e6 do n = n + 1 end return n"), "1000000");
  EXPECT_EQ(value_of("select(2, xpcall(error, function(e) return e .. '!' end, 'no'))"), "no!");
  EXPECT_EQ(value_of("math.random(1000)"), value_of("math.random(1000)"));
}

TEST(Sandbox, ASyntaxErrorDropsTheKeyAndAnyOtherErrorTheItem) {
  EXPECT_EQ(value_of("1 +"), "dropped");
  EXPECT_EQ(value_of("discard()"), "dropped");
  EXPECT_EQ(value_of("nil * 2"), "");
}

TEST(Expansion, AgreesWithCspsOwnParserOnItsProbes) {
  const std::optional<std::string> folder = testing::shared_path("csp/probes");
  if (!folder) GTEST_SKIP() << "The shared test data is not beside the checkout.";
  size_t compared = 0;
  for (const io::Entry& entry : host::disk()->list(*folder)) {
    // Those need a game folder.
    if (!entry.name.ends_with(".json") || like(entry.name, "standard-*") || like(entry.name, "include-*"))
      continue;
    const std::string wanted = *folder + "/" + entry.name;
    const std::string config = replace_all(wanted, ".json", ".ini");
    EXPECT_EQ(Json::parse(views::show_expansion({*host::disk(), config}, true)),
              Json::parse(host::read_named_file(wanted)))
        << config;
    ++compared;
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace scrutineer
