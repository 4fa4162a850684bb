#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/path.hpp"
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
      return candidate.at("command").get<std::string>().find("/scrutineer_" + layer + ".dir/") != npos;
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
  expect_refused("asset", "ini scene csp car lap evo");
  expect_refused("ini", "scene csp car");
  expect_refused("scene", "ini csp car");
  expect_refused("csp", "car");
  expect_refused("car", "lap evo report workspace");
  expect_refused("report", "engine car workspace");
  expect_refused("workspace", "cli");
}

TEST_F(Layers, WhatReadsATreeCannotReachTheMachine) {
  for (const char* layer :
       {"expr", "engine", "asset", "ini", "scene", "csp", "car", "lap", "evo", "report", "workspace"})
    expect_refused(layer, "host");
}

TEST_F(Layers, AFrontEndSeesNoEngineOrAsset) {
  expect_refused("cli", "expr engine asset ini scene csp car lap evo");
}

TEST_F(Layers, NoIncludeGoesRoundTheIncludePath) {
  const host::ProcessResult found =
      place.run(R"(grep -rnE '#\s*include\s*["<](/|.*\.\./)' "$SOURCE/validator")");
  EXPECT_EQ(found.status, 1) << found.out << found.err;
}

/// Texts by their path from validator/.
using SourceFiles = std::map<std::string, std::string>;

const SourceFiles& validator_files() {
  static const SourceFiles files = [] {
    const std::filesystem::path top = source_path("validator");
    SourceFiles found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      const std::filesystem::path path = entry.path().lexically_relative(top);
      if (entry.is_regular_file() && path.has_parent_path())
        found[path.generic_string()] = host::read_named_file(entry.path().string());
    }
    return found;
  }();
  return files;
}

std::string_view library_of(std::string_view path) { return path.substr(0, path.find('/')); }

/// One include for each step of each ring among the folders of a library, as "file -> header".
std::vector<std::string> includes_in_rings(const SourceFiles& files) {
  constexpr std::string_view directive = "#include \"";
  std::map<std::string_view, std::map<std::string_view, std::string>> steps;
  for (const auto& [path, text] : files) {
    for (std::string_view line : split(text, '\n')) {
      if (!line.starts_with(directive)) continue;
      line.remove_prefix(directive.size());
      const std::string_view header = line.substr(0, line.find('"'));
      if (library_of(header) == library_of(path) && parent_path(header) != parent_path(path))
        steps[parent_path(path)].emplace(parent_path(header), path + " -> " + std::string(header));
    }
  }
  const auto leads = [&steps](std::string_view from, std::string_view to) {
    std::set<std::string_view> reached{from};
    for (std::vector waiting{from}; !waiting.empty();) {
      const auto next = steps.find(waiting.back());
      waiting.pop_back();
      if (next == steps.end()) continue;
      for (const auto& step : next->second) {
        if (reached.insert(step.first).second) waiting.push_back(step.first);
      }
    }
    return reached.contains(to);
  };
  std::vector<std::string> found;
  for (const auto& [from, onward] : steps) {
    for (const auto& [to, include] : onward) {
      if (leads(to, from)) found.push_back(include);
    }
  }
  return found;
}

TEST(Folders, ARingIsFoundThroughAnyNumberOfFoldersAndTheTopOne) {
  EXPECT_THAT(
      includes_in_rings({{"x/top.cpp", "#include \"x/a/a.hpp\"\n#include \"x/c/c.hpp\""},
                         {"x/a/a.hpp", "#include \"x/b/b.hpp\"\n#include \"x/a/other.hpp\""},
                         {"x/b/b.hpp", "#include \"x/top.hpp\""}}),
      ::testing::ElementsAre("x/top.cpp -> x/a/a.hpp", "x/a/a.hpp -> x/b/b.hpp", "x/b/b.hpp -> x/top.hpp"));
}

TEST(Folders, ThoseOfALibraryDoNotIncludeEachOther) {
  ASSERT_TRUE(validator_files().contains("car/kind.cpp"));
  EXPECT_EQ(join(includes_in_rings(validator_files()), "\n"), "");
}

TEST(Folders, NoLibraryHoldsOverThirtyPercentOfTheLines) {
  std::map<std::string_view, size_t> lines;
  size_t all = 0;
  for (const auto& [path, text] : validator_files()) {
    const auto count = static_cast<size_t>(std::ranges::count(text, '\n'));
    lines[library_of(path)] += count;
    all += count;
  }
  for (const auto& [library, count] : lines) EXPECT_LE(count, all * 30 / 100) << library;
}

TEST(Folders, NoneHoldsOverFortyFiveFiles) {
  std::map<std::string_view, int> counts;
  for (const auto& file : validator_files()) ++counts[parent_path(file.first)];
  for (const auto& [folder, count] : counts) EXPECT_LE(count, 45) << folder;
}

}  // namespace
}  // namespace scrutineer::testing
