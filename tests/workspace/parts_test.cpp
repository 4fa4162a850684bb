#include <gmock/gmock.h>

#include "core/format.hpp"
#include "core/utf8.hpp"
#include "host/folder_watcher.hpp"
#include "io/memory_tree.hpp"
#include "support/temp_folder.hpp"
#include "workspace/fixing/line_diff.hpp"
#include "workspace/fixing/repair.hpp"
#include "workspace/settings/parallel.hpp"
#include "workspace/settings/settings_file.hpp"

namespace scrutineer::workspace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

std::vector<std::string> settings_in(std::string_view text) {
  std::vector<std::string> lines;
  for (const Setting& setting : parse_settings("/scrutineer.ini", "scrutineer.ini", text)) {
    lines.push_back(formatted("{} {}.{}={}", setting.line, setting.section, setting.key, setting.value));
  }
  return lines;
}

TEST(SettingsFile, ReadsAlikeHoweverItWasSaved) {
  const std::string utf16 = "\xFF\xFE" + to_utf16("[a]\r\nb=1\r\n\r\nb=2\r\n");
  for (const std::string& text : std::vector<std::string>{
           "[a]\nb=1\n\nb=2", "[a]\nb\u00A0=\u00A01  # c\n\nb=2",
           "\xEF\xBB\xBF[a]\r\nb = 1\r\n; c\r\nb = 2\r\n", "[a]\rb=1\r\rb=2\r",
           "[ a ]\n  b = 1 ; c\n# c\n\tb = 2\n", "[a]\nb=1\n;" + std::string(500, 'x') + "\nb=2", utf16}) {
    EXPECT_THAT(settings_in(text), ElementsAre("2 a.b=1", "4 a.b=2")) << text;
  }
}

TEST(SettingsFile, RefusesALineThatInihWouldCut) {
  const std::string longest = "b=" + std::string(32'765, 'x');
  EXPECT_THAT(settings_in("[a]\n" + longest), ElementsAre("2 a." + longest));
  EXPECT_THAT([&] { settings_in("[a]\n" + longest + "x"); },
              ThrowsMessage<UsageError>(HasSubstr(":2: this line has 32768 bytes")));
  EXPECT_THAT([] { settings_in(std::string("[section]\nkey=first\0second\n", 27)); },
              ThrowsMessage<UsageError>(HasSubstr(":2: ")));
}

TEST(Diff, ShowsDistantChangesAsHunksWithContext) {
  EXPECT_EQ(unified_diff("f", "a\n1\n2\n3\n4\n5\n6\n7\nz", "1\n2\n3\n4\n5\n6\n7\ny\nz\n"),
            "--- a/f\n+++ b/f\n@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n"
            "@@ -6,4 +5,5 @@\n 5\n 6\n 7\n-z\n\\ No newline at end of file\n+y\n+z\n");
  EXPECT_EQ(unified_diff("f", "", "a\n"), "--- a/f\n+++ b/f\n@@ -0,0 +1,1 @@\n+a\n");
}

struct Replacement {
  std::string from;
  std::string to;
  bool safe = true;
};

/// Repairs a text in which each occurrence of a `from` is a finding.
Repair repair_of(const std::string& text, const std::vector<Replacement>& replacements,
                 bool with_unsafe = true) {
  static const RuleInfo rule{.id = "test/replace"};
  const auto find_faults = [&](const engine::Place& place) {
    const std::string now = io::read_text(*place.tree->open("f"));
    std::vector<Finding> findings;
    for (const auto& [from, to, safe] : replacements) {
      for (size_t at = now.find(from); at != std::string::npos; at = now.find(from, at + 1)) {
        findings.push_back({.rule = &rule,
                            .location = {.path = "f"},
                            .fix = Fix{.safe = safe, .edits = {{at, from.size(), to}}}});
      }
    }
    return findings;
  };
  return plan_repair({.tree = std::make_shared<io::MemoryTree>(io::MemoryTree::Files{{"f", text}})},
                     find_faults,
                     [&](const Finding& finding) { return with_unsafe || finding.fix.value_or(Fix()).safe; });
}

TEST(Repairing, AnOverlappingFixWaitsForTheNextCheck) {
  EXPECT_EQ(repair_of("abc abc", {{"ab", "X"}, {"bc", "Y"}, {"c", "long"}}).files.at(0).after, "Xlong Xlong");
  EXPECT_EQ(repair_of("aaaa", {{"aa", "a"}}).files.at(0).after, "a");
}

TEST(Repairing, SafeFixesComeFirstAndUnsafeOnesOnRequest) {
  const std::vector<Replacement> replacements{{"a", "guess", false}, {"ab", "c"}};
  EXPECT_EQ(repair_of("ab a", replacements).files.at(0).after, "c guess");
  const Repair safe = repair_of("ab a", replacements, false);
  EXPECT_EQ(safe.files.at(0).after, "c a");
  EXPECT_EQ(safe.remaining.size(), 1U);
}

TEST(Repairing, FixesThatNeverSettleChangeNothing) {
  const Repair repair = repair_of("a", {{"a", "b"}, {"b", "a"}});
  EXPECT_TRUE(repair.unsettled);
  EXPECT_THAT(repair.files, IsEmpty());
  EXPECT_FALSE(repair_of("a", {{"a", "a"}}).unsettled);
}

TEST(Watcher, SeesAnEditOfTheSameSizeWithinTheSameSecond) {
  const testing::TempFolder folder;
  const std::string edited = folder.write("car/data/car.ini", "A=1");
  const std::string removed = folder.write("car/old", "");
  host::FolderWatcher watcher;
  watcher.add(folder.path("car"));
  watcher.add(folder.path("later.ini"));
  EXPECT_THAT(watcher.changes(), IsEmpty());
  folder.write("car/data/car.ini", "A=2");
  folder.write("car/.git/index", "");
  folder.remove("car/old");
  const std::string added = folder.write("later.ini", "");
  EXPECT_THAT(watcher.changes(), ElementsAre(edited, added, removed));
  EXPECT_THAT(watcher.changes(), IsEmpty());
}

TEST(Parallel, RethrowsTheFailureOfTheLowestIndex) {
  const auto work = [](size_t index) {
    if (index >= 5) throw UsageError(std::to_string(index));
  };
  EXPECT_THAT([&] { for_each_index(50, {.files = host::file_system(), .workers = {.jobs = 4}}, work); },
              ThrowsMessage<UsageError>(::testing::StrEq("5")));
}

}  // namespace
}  // namespace scrutineer::workspace
