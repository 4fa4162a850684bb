#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/disk.hpp"
#include "support/places.hpp"
#include "support/workplace.hpp"

namespace scrutineer::testing {
namespace {

using ::testing::HasSubstr;

class Layers : public ::testing::Test {
 protected:
  /// Compiles one include of a header of `used`, with the very command that compiles `layer`.
  host::ProcessResult include(const std::string& layer, const std::string& used) const {
    const auto entry = std::find_if(commands.begin(), commands.end(), [&](const nlohmann::json& candidate) {
      const std::string command = candidate.at("command");
      return command.find("/scrutineer_" + layer + ".dir/") != std::string::npos;
    });
    if (entry == commands.end()) throw std::runtime_error("nothing compiles " + layer);
    const std::string command = entry->at("command");
    return place.run(R"(header=$(cd "$SOURCE/validator" && find "$USED" -name '*.hpp' -print -quit)
                        echo "#include \"${header:?}\"" >probe.cpp
                        eval "$COMPILER -E probe.cpp" >/dev/null)",
                     {{"USED", used}, {"COMPILER", command.substr(0, command.rfind(" -o "))}});
  }

  void expect_refused(const std::string& layer, std::string_view others) const {
    for (const std::string_view used : split_words(others)) {
      const host::ProcessResult result = include(layer, std::string(used));
      EXPECT_NE(result.status, 0) << layer << " can include " << used;
      EXPECT_THAT(result.err, HasSubstr("probe.cpp:1:")) << layer << " can include " << used;
    }
  }

  const nlohmann::json commands =
      nlohmann::json::parse(host::read_named_file(build_path("compile_commands.json")));
  Workplace place;
};

TEST_F(Layers, AnIncludeThatPointsDownCompiles) {
  for (const auto& [layer, used] : {std::pair{"io", "core"}, {"car", "engine"}, {"cli", "host"}}) {
    const host::ProcessResult result = include(layer, used);
    EXPECT_EQ(result.status, 0) << result.err;
  }
}

TEST_F(Layers, AnIncludeThatPointsUpDoesNot) {
  expect_refused("core", "io host expr engine asset car report workspace cli");
  expect_refused("io", "host expr engine");
  expect_refused("host", "engine car workspace");
  expect_refused("expr", "engine car");
  expect_refused("engine", "asset car lap evo report workspace");
  expect_refused("asset", "car lap evo");
  expect_refused("car", "lap evo report workspace");
  expect_refused("report", "engine car workspace");
  expect_refused("workspace", "cli");
}

TEST_F(Layers, WhatReadsATreeCannotReachTheMachine) {
  for (const char* layer : {"expr", "engine", "asset", "car", "lap", "evo", "report", "workspace"})
    expect_refused(layer, "host");
}

TEST_F(Layers, AFrontEndSeesNoEngineOrAsset) { expect_refused("cli", "expr engine asset car lap evo"); }

TEST_F(Layers, NoIncludeGoesRoundTheIncludePath) {
  const host::ProcessResult found =
      place.run(R"(grep -rnE '#\s*include\s*["<](/|.*\.\./)' "$SOURCE/validator")");
  EXPECT_EQ(found.status, 1) << found.out << found.err;
}

}  // namespace
}  // namespace scrutineer::testing
