// A car is never compared with itself, and no way of keeping it in Git hides a change.
#include "end_to_end/cars.hpp"

namespace scrutineer::testing {
namespace {

class History : public Cars {
 protected:
  void commit(const std::string& folder = ".") const {
    place.must(
        "cd " + folder +
        "; [ -e .git ] || git init -qb main .; git add -A 2>/dev/null; git commit -qm work --allow-empty");
  }

  void branch_off() const {
    commit();
    place.must("git checkout -qb work");
  }

  void expect_new_crash() const {
    EXPECT_THAT(run("scrutineer check --new-since main"), Exits(1, "power.lut"));
    EXPECT_THAT(run("scrutineer diff --since main"), Exits(1, "power.lut"));
  }

  void add_submodule() const {
    add_with_old_lights("pack");
    commit("pack");
    place.must(
        "git init -qb main .; git -c protocol.file.allow=always submodule -q add ./pack pack; git submodule "
        "-q absorbgitdirs");
  }
};

TEST_F(History, ASubmodulesOldVersionIsThatOfItsOldCommitWhateverGitIsToldToIgnore) {
  add_submodule();
  place.must("git config --file .gitmodules submodule.pack.ignore all");
  branch_off();
  place.must("rm pack/clean_coupe/data/power.lut");
  commit("pack");
  place.must(
      "git update-index --cacheinfo 160000,$(git -C pack rev-parse HEAD),pack; git -C pack checkout -q HEAD~ "
      "-- .");
  EXPECT_THAT(run("scrutineer check --staged"), Exits(1, "power.lut"));
  place.must("git -C pack reset -q --hard; git commit -qm move");
  expect_new_crash();
  EXPECT_THAT(run("scrutineer check --new-since main"), Omits(old_lights));
}

TEST_F(History, ARepositoryInsideAnotherHasNoOldVersion) {
  branch_off();
  add_clean("cars");
  commit("cars/clean_coupe");
  place.must("rm cars/clean_coupe/data/power.lut");
  expect_new_crash();
}

TEST_F(History, ABuiltCarHasNoOldVersion) {
  write(".gitignore", "Build/\n");
  write("scrutineer.ini", "[scrutineer]\nsources = Source/*\n");
  branch_off();
  add_clean("Build");
  write("Source/list.txt", "changed");
  place.must("rm Build/clean_coupe/data/power.lut");
  expect_new_crash();
}

TEST_F(History, ABuiltArchiveOrModelDoesNotVouchForItself) {
  add_clean(".");
  write(".gitignore", "*.acd\n*.kn5\n");
  branch_off();
  edit("clean_coupe/data/lights.ini", "VERSION=3", "VERSION=2");
  place.must("scrutineer pack clean_coupe");
  EXPECT_THAT(run("scrutineer check --new-since main"), Exits(1, old_lights));
  place.must("truncate -s 100 clean_coupe/collider.kn5");
  EXPECT_THAT(run("scrutineer check --new-since main --fail-on error"), Exits(1, "collider.kn5"));
}

TEST_F(History, FindingsInAModelWhoseOldVersionLfsLacksAreNotCompared) {
  place.add_car("faulty_coupe", ".");
  place.must("mv faulty_coupe/coupe.kn5 real");
  write("faulty_coupe/coupe.kn5",
        "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 9\n");
  branch_off();
  place.must("cp real faulty_coupe/coupe.kn5");
  EXPECT_THAT(run("scrutineer check --new-since main"), Exits(0, "Git LFS has not fetched"));
  EXPECT_THAT(run("scrutineer check --new-since main --strict"), Exits(1));
  EXPECT_THAT(run("scrutineer diff --since main"),
              AllOf(Exits(0, "the findings of needles/outside-cockpit"), Omits("Fixed findings")));
}

TEST_F(History, AChangedCarThatASparseCheckoutLeavesOutIsChecked) {
  add_clean("road");
  add_clean("race");
  branch_off();
  place.must("git rm -q race/clean_coupe/data/power.lut; git commit -qm break; git sparse-checkout set road");
  expect_new_crash();
}

TEST_F(History, AHooksIndexIsNotTakenForThatOfASubmodule) {
  add_submodule();
  add_clean("cars");
  commit();
  write(".git/hooks/pre-commit", "#!/bin/sh\nexec scrutineer check --staged cars pack\n");
  edit("cars/clean_coupe/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1326");
  EXPECT_THAT(run("chmod +x .git/hooks/pre-commit; git commit -qam sound"), Exits(0));
  EXPECT_THAT(run("rm cars/clean_coupe/data/power.lut; git commit -qam broken"), Exits(1, "power.lut"));
}

TEST_F(History, PartialExcusesOnlyWhatGitNeverHad) {
  add_clean(".");
  write("scrutineer.ini", "[scrutineer]\npartial = true\n");
  place.must("rm clean_coupe/sfx/*.bank");
  branch_off();
  edit("clean_coupe/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1326");
  EXPECT_THAT(run("git add -A; scrutineer check --staged"), Exits(0));
  place.must("git rm -q clean_coupe/coupe.kn5");
  for (const char* command : {"check --staged", "check --pre-commit", "check --since main",
                              "check --new-since main", "diff --since main"})
    EXPECT_THAT(run(std::string("scrutineer ") + command), AllOf(Exits(1, "coupe.kn5"), Omits(".bank")))
        << command;
}

TEST_F(History, DiffShowsWhateverCouldHideAFinding) {
  add_clean(".");
  branch_off();
  edit("clean_coupe/data/lights.ini", "VERSION=3", "; scrutineer: ignore lights/version\nVERSION=2");
  edit("clean_coupe/data/brakes.ini", "FRONT_SHARE=0.", "FRONT_SHARE=0,");
  place.must("scrutineer check --write-baseline known");
  write("scrutineer.ini", "[scrutineer]\nbaseline = known\n[levels]\ncollider/* = off\n");
  for (const char* format : {"text", "markdown", "html", "json"})
    EXPECT_THAT(run(std::string("scrutineer diff --since main --format ") + format + " | tr -d '\\\\'"),
                Exits(0, "ignore lights/version", "collider/* = off", "brakes-ini/cut-number",
                      "4 new settings or comments"))
        << format;
}

}  // namespace
}  // namespace scrutineer::testing
