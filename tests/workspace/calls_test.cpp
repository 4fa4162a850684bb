#include <gmock/gmock.h>

#include "core/text.hpp"
#include "io/overlay_tree.hpp"
#include "support/fake_machine.hpp"
#include "support/memory_car.hpp"
#include "workspace/commands/check.hpp"
#include "workspace/commands/fix.hpp"
#include "workspace/commands/init.hpp"
#include "workspace/commands/release.hpp"
#include "workspace/commands/rules.hpp"
#include "workspace/commands/views.hpp"

namespace scrutineer::workspace {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A folder of cars that is nowhere on disk.
class InMemory : public ::testing::Test {
 protected:
  InMemory() {
    for (const auto& [path, bytes] : testing::sample_files()) files["/team/clean_coupe/" + path] = bytes;
    files["/team/league.toml"] = R"([params]
min_mass = 1100
[rule."league/underweight"]
level = "error"
each = "car"
require = 'ini("car.ini", "BASIC", "TOTALMASS") >= params.min_mass'
message = "Too light.")";
    files["/team/scrutineer.ini"] = "[scrutineer]\nrules = league.toml\n";
  }

  Scope scope() const { return {.files = {std::make_shared<io::MemoryTree>(files), "/team"}}; }

  static std::vector<std::string> faults(const Scope& scope) {
    const Report report = check({.scope = scope}).report;
    std::vector<std::string> found;
    for (const Finding& finding : report.targets.at(0).findings)
      found.push_back(finding.rule->id + " " + finding.location.path);
    return found;
  }

  io::MemoryTree::Files files;
  const std::string car_ini = "/team/clean_coupe/data/car.ini";
};

TEST_F(InMemory, ACheckTakesSettingsPacksAndBaselineFromTheTree) {
  EXPECT_THAT(faults(scope()), IsEmpty());
  files["/team/clean_coupe/scrutineer.ini"] = "[params]\nmin_mass = 1400\n";
  EXPECT_THAT(faults(scope()), ElementsAre("league/underweight clean_coupe/data/car.ini"));
  const io::NewFile baseline =
      check({.scope = scope(), .write_baseline = "known"}).baseline.value_or(io::NewFile());
  files["/team/" + baseline.path] = baseline.bytes;
  files["/team/scrutineer.ini"] += "baseline = known\n";
  EXPECT_THAT(faults(scope()), IsEmpty());
}

TEST_F(InMemory, UnsavedTextIsCheckedThroughAnOverlay) {
  Scope unsaved = scope();
  unsaved.paths = {"./clean_coupe/../clean_coupe/data/car.ini"};
  const io::MemoryTree::Files edited{
      {car_ini, replace_all(files[car_ini], "TOTALMASS=1325", "TOTALMASS=1099")}};
  unsaved.files.tree =
      std::make_shared<io::OverlayTree>(std::make_shared<io::MemoryTree>(edited), unsaved.files.tree);
  EXPECT_THAT(faults(unsaved), ::testing::Contains("league/underweight clean_coupe/data/car.ini"));
}

TEST_F(InMemory, FixGivesTheNewText) {
  const std::string sound = files[car_ini];
  files[car_ini] = replace_all(sound, "TOTALMASS=", "TOTALMASS =");
  const FixResult result = fix(scope(), {});
  ASSERT_EQ(result.files.size(), 1U);
  EXPECT_EQ(result.files[0].path, car_ini);
  EXPECT_EQ(result.files[0].after, sound);
}

TEST_F(InMemory, AReleaseIsWrittenByTheMachineThatItIsHanded) {
  files["/team/clean_coupe/notes.txt"] = "private";
  EXPECT_THROW(release({.scope = scope()}, "car.zip"), UsageError);

  testing::FakeMachine machine;
  machine.variables["SOURCE_DATE_EPOCH"] = "1700000000";
  Scope on_machine = scope();
  on_machine.files.machine = &machine;
  release({.scope = on_machine}, "car.zip");
  std::map<std::string, int64_t> dates;
  for (const io::ZipEntry& entry : machine.zipped) dates[entry.path] = entry.modified;
  EXPECT_EQ(dates.at("content/cars/clean_coupe/data.acd"), 1700000000);
  EXPECT_FALSE(dates.contains("content/cars/clean_coupe/notes.txt"));
}

TEST_F(InMemory, TheOtherCallsReadTheSameTree) {
  EXPECT_EQ(query(scope(), "car", R"(ini("car.ini", "BASIC", "TOTALMASS"))").at(0).value, "1325");
  EXPECT_THAT(inspect(scope().files, {.path = "clean_coupe/coupe.kn5"}), HasSubstr("ARROW_RPM"));
  EXPECT_THAT(list_rules(scope(), false), HasSubstr("league/underweight"));
  EXPECT_EQ(init(scope().files, {.folder = "."}).survey.cars, 1U);
}

}  // namespace
}  // namespace scrutineer::workspace
