#include "lsp/client.hpp"

namespace scrutineer::testing {
namespace {

using namespace ::testing;

const std::string shared_engine = "data/engine.ini";

/// The sample car as the base of two others, of which "fast" has an engine.ini of its own.
class LayeredCars : public Editor {
 protected:
  LayeredCars() {
    save("../scrutineer.ini", settings);
    save("../fast/data/engine.ini", on_disk(shared_engine));
    save("../slow/data/power.lut", replace_all(on_disk("data/power.lut"), "|240", "|239"));
  }

  const std::string settings = "[scrutineer]\nbase = clean_coupe\ncar_id = clean_coupe\n";
};

TEST_F(LayeredCars, AreEditedWithTheFilesOfTheirBase) {
  const std::string own = "../fast/data/engine.ini";
  EXPECT_THAT(hover(own, "=pow"), HasSubstr("**240** at 5000"));
  EXPECT_THAT(shown(), IsEmpty());
  EXPECT_THAT(completions(own, "=pow"), Contains("throttle.lut"));
  EXPECT_EQ(ask_after("definition", own, "=pow")["uri"], uri("data/power.lut"));
  type("data/power.lut", "6500|222", "6500|260");
  EXPECT_THAT(hover(own, "=pow"), HasSubstr("**260** at 6500"));
}

TEST_F(LayeredCars, ShowAFaultInTheBaseOnceWithTheCarsThatHaveIt) {
  EXPECT_THAT(hover(shared_engine, "=pow"), HasSubstr("**239** at 5000"));
  type(shared_engine, "INERTIA=0.15", "INERTIA=0");
  type("data/car.ini", "TOTALMASS=", "TOTALMASS=-");
  ASSERT_THAT(shown(), SizeIs(2));
  EXPECT_THAT(diagnostics[uri(shared_engine)][0]["message"], EndsWith("it affects slow.)"));
  EXPECT_THAT(diagnostics[uri("data/car.ini")][0]["message"], EndsWith("it affects fast, slow.)"));
}

TEST_F(LayeredCars, IgnoreAFaultInTheBaseThroughTheSettings) {
  type("data/final.rto", "\n", "\n\n");
  ASSERT_THAT(shown(), SizeIs(1));
  const Json asked{{"textDocument", {{"uri", uri("data/final.rto")}}},
                   {"range", diagnostics[uri("data/final.rto")][0]["range"]}};
  const Json changes = ask("textDocument/codeAction", asked)["result"].back()["edit"]["changes"];
  open("../scrutineer.ini", edited(settings, changes[uri("../scrutineer.ini")]));
  EXPECT_THAT(shown(), IsEmpty()) << texts["../scrutineer.ini"];
}

TEST_F(LayeredCars, FollowTheSettingsAsTheyAreTyped) {
  open("../slow/data/power.lut", on_disk("../slow/data/power.lut"));
  EXPECT_THAT(shown(), IsEmpty());
  type("../scrutineer.ini", "base = clean_coupe", "base = clean_");
  EXPECT_THAT(shown(), UnorderedElementsAre("power.lut not-checked", "scrutineer.ini not-checked"));
  type("../scrutineer.ini", "base = clean_", "base = clean_coupe");
  EXPECT_THAT(shown(), IsEmpty());
}

}  // namespace
}  // namespace scrutineer::testing
