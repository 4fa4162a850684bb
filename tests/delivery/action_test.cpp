#include <gmock/gmock.h>

#include "core/text.hpp"
#include "host/disk.hpp"
#include "support/places.hpp"
#include "support/workplace.hpp"

namespace scrutineer::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Action : public ::testing::Test {
 protected:
  /// Runs one script of action/ as a runner would.
  host::ProcessResult step(const std::string& name, Variables variables = {}) const {
    place.write("runner temp/output", "");
    place.write("runner temp/summary", "An earlier line\n");
    variables.insert({{"STEP", name},
                      {"GITHUB_ACTIONS", "true"},
                      {"GITHUB_ACTION_PATH", place.path("action")},
                      {"GITHUB_OUTPUT", place.path("runner temp/output")},
                      {"GITHUB_STEP_SUMMARY", place.path("runner temp/summary")},
                      {"GITHUB_SERVER_URL", "file://" + place.path("server")},
                      {"GITHUB_REPOSITORY", "team/cars"},
                      {"ACTION_REPOSITORY", "home/scrutineer"},
                      {"RUNNER_TEMP", place.path("runner temp")},
                      {"RUNNER_OS", "Linux"},
                      {"RUNNER_ARCH", "X64"},
                      {"SCRUTINEER", build_path("scrutineer")}});
    return place.run(R"("$SOURCE/action/$STEP")", variables);
  }

  std::string output(const std::string& name) const {
    const std::string outputs = place.read("runner temp/output");
    for (const std::string_view line : split(outputs, '\n')) {
      if (line.starts_with(name + "=")) return std::string(line.substr(name.size() + 1));
    }
    return "";
  }

  std::string summary() const { return place.read("runner temp/summary"); }

  Workplace place;
};

TEST_F(Action, PassesACleanCar) {
  place.add_car("clean_coupe", "cars");
  const host::ProcessResult result = step("check");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(output("exit-code"), "0");
  EXPECT_THAT(result.out, Not(HasSubstr("::error")));
}

TEST_F(Action, ReportsFaultsAndLeavesFailingToTheLastStep) {
  place.add_car("faulty_coupe", "cars");
  const host::ProcessResult result = step("check", {{"INPUT_REPORT_FOLDER", "my reports"}});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr(" file=cars/faulty_coupe/"));
  EXPECT_THAT(summary(), StartsWith("An earlier line\n"));
  EXPECT_THAT(summary(), HasSubstr("faulty"));
  EXPECT_THAT(place.read("work/" + output("sarif")), HasSubstr("\"2.1.0\""));
  EXPECT_THAT(place.read("work/" + output("junit")), HasSubstr("<failure"));
  EXPECT_EQ(output("exit-code"), "1");
}

TEST_F(Action, WritesAReleaseOnlyOfCarsThatPass) {
  place.add_car("clean_coupe", "cars");
  step("check", {{"INPUT_RELEASE", "my cars.zip"}});
  EXPECT_EQ(output("exit-code"), "0") << summary();
  EXPECT_THAT(place.must("python3 -m zipfile -l 'my cars.zip'"),
              HasSubstr("content/cars/clean_coupe/data.acd"));
  place.add_car("faulty_coupe", "cars");
  step("check", {{"INPUT_RELEASE", "both.zip"}});
  EXPECT_EQ(output("exit-code"), "1") << summary();
  EXPECT_FALSE(place.has("work/both.zip"));
}

TEST_F(Action, EndsWithTheStatusOfTheCheck) {
  for (const int status : {0, 1, 2})
    EXPECT_EQ(step("verdict", {{"EXIT_CODE", std::to_string(status)}}).status, status);
  EXPECT_EQ(step("verdict", {{"EXIT_CODE", ""}}).status, 2);
}

TEST_F(Action, SaysWhyARunCouldNotBeMadeAndOffersNoOldReport) {
  place.write("work/reports/scrutineer.sarif", "old");
  const host::ProcessResult result =
      step("check", {{"INPUT_PATH", "nowhere"}, {"INPUT_REPORT_FOLDER", "reports"}});
  EXPECT_THAT(result.out, StartsWith("::error"));
  EXPECT_THAT(summary(), HasSubstr("nowhere"));
  EXPECT_EQ(output("exit-code"), "2");
  EXPECT_EQ(output("sarif"), "");
  EXPECT_FALSE(place.has("work/reports/scrutineer.sarif"));
}

TEST_F(Action, TakesPathsLiterally) {
  place.add_car("clean_coupe", "$(touch made); *");
  place.add_car("clean_coupe", "--strict");
  place.add_car("faulty_coupe", "left out");
  step("check", {{"INPUT_PATH", "$(touch made); *\r\n\n--strict\n"}});
  EXPECT_EQ(output("exit-code"), "0") << summary();
  EXPECT_FALSE(place.has("work/made"));
}

TEST_F(Action, GivesEachInputToItsFlagAsOneWord) {
  place.write("echo", "#!/bin/sh\nprintf '<%s>' \"$@\"; exit 2\n");
  place.must("chmod +x ~/echo");
  const Variables inputs{{"SCRUTINEER", place.path("echo")},
                         {"INPUT_FAIL_ON", "note"},
                         {"INPUT_SINCE", "a b"},
                         {"INPUT_CONFIG", "`c`"},
                         {"INPUT_BASELINE", "d"},
                         {"INPUT_CAR_ID", "e"},
                         {"INPUT_PARTIAL", "false"},
                         {"INPUT_STRICT", "true"},
                         {"INPUT_RULES", "f g\nh"}};
  EXPECT_THAT(step("check", inputs).out,
              HasSubstr("<--fail-on=note><--config=`c`><--baseline=d><--car-id=e><--no-partial><--rules=f g>"
                        "<--rules=h><--since=a b><--strict><--><.>"));
}

TEST_F(Action, RefusesToUploadAReportOnSomeOfTheCars) {
  const host::ProcessResult result = step("check", {{"INPUT_UPLOAD_SARIF", "true"}, {"INPUT_SINCE", "main"}});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, HasSubstr("upload-sarif needs a check of every car"));
}

TEST_F(Action, RefusesABadSwitchOnOneLine) {
  const host::ProcessResult result = step("check", {{"INPUT_UPLOAD_SARIF", "yes\n::notice::x"}});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out,
            "::error title=Scrutineer::upload-sarif must be true or false, not 'yes%0A::notice::x'.\n");
}

TEST_F(Action, JudgesAPullRequestByTheBaseBranchsRules) {
  place.add_car("clean_coupe", "old");
  place.write("work/league/scrutineer.ini", "[scrutineer]\nrules = gt3.toml\n");
  place.write("work/league/gt3.toml", R"([rule."league/underweight"]
level = "error"
each = "car"
require = 'ini("car.ini", "BASIC", "TOTALMASS") >= 9000'
message = "Too light."
)");
  place.must("git init -q && git add . && git commit -qm Base && git switch -qc entry");
  place.add_car("clean_coupe", "entry");
  place.write("work/league/gt3.toml", "");
  place.write("work/entry/scrutineer.ini", "[levels]\nleague/underweight = off\n");
  place.must("git add . && git commit -qm Entry && git archive main league | tar -x -C ~");

  const host::ProcessResult result =
      step("check", {{"INPUT_CONFIG", place.path("league/scrutineer.ini")}, {"INPUT_SINCE", "main"}});
  EXPECT_EQ(output("exit-code"), "1") << summary();
  EXPECT_THAT(result.out, HasSubstr("Too light."));
  EXPECT_THAT(result.out, Not(HasSubstr("file=old/")));
}

TEST_F(Action, DeclaresAndPassesOnEveryInputThatItsScriptsRead) {
  const std::string read = place.must(R"(cat "$SOURCE"/action/* | grep -o 'INPUT_[A-Z0-9_]\+' | sort -u)");
  const std::string definition = host::read_named_file(source_path("action.yml"));
  ASSERT_THAT(read, HasSubstr("INPUT_PATH"));
  for (const std::string_view variable : split_words(read)) {
    const std::string input = replace_all(lower(variable.substr(variable.find('_') + 1)), "_", "-");
    EXPECT_THAT(definition, HasSubstr("\n  " + input + ":\n"));
    EXPECT_THAT(definition, HasSubstr(std::string(variable) + ": ${{ inputs." + input + " }}"));
  }
  EXPECT_THAT(place.must(R"(grep 'run:' "$SOURCE/action.yml")"), Not(HasSubstr("${{")));
}

TEST_F(Action, RefusesMacOsWithOrWithoutAVersion) {
  for (const char* first_step : {"download", "cache-key"}) {
    const host::ProcessResult result =
        step(first_step, {{"RUNNER_OS", "macOS"}, {"INPUT_VERSION", "v1.2.3"}});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.out, HasSubstr("does not run on macOS. Give this job 'runs-on: ubuntu-latest'."));
  }
}

/// A branch that makes a faulty car lighter.
class ActionOnPullRequest : public Action {
 protected:
  void SetUp() override {
    place.add_car("faulty_coupe", "cars");
    place.must(R"(git init -q && git add . && git commit -qm Base && git switch -qc lighter
      sed -i 's/^TOTALMASS=[0-9]*/TOTALMASS=1234/' cars/*/data/car.ini && git commit -qam Lighter)");
    base = trim(place.must("git rev-parse main"));
  }

  std::string base;
};

TEST_F(ActionOnPullRequest, PutsTheChangesAboveTheFindings) {
  step("check");
  const std::string findings = summary().substr(summary().find('\n') + 1);
  EXPECT_THAT(findings, Not(HasSubstr("1234")));
  step("check", {{"PULL_REQUEST_BASE", base}});
  EXPECT_EQ(output("exit-code"), "1");
  EXPECT_THAT(summary(), HasSubstr("1234"));
  EXPECT_THAT(summary(), ::testing::EndsWith(findings));
  step("check", {{"PULL_REQUEST_BASE", std::string(40, 'a')}});
  EXPECT_EQ(summary(), "An earlier line\n" + findings) << "a base that the clone lacks";
}

TEST_F(ActionOnPullRequest, PassesOldFindingsWithNewSince) {
  step("check", {{"PULL_REQUEST_BASE", std::string(40, 'a')}, {"INPUT_NEW_SINCE", "main"}});
  EXPECT_EQ(output("exit-code"), "0") << summary();
  EXPECT_THAT(summary(), HasSubstr("1234"));
}

TEST_F(ActionOnPullRequest, KeepsTheCheckWhenTheChangesCannotBeShown) {
  const std::string unrelated = place.must("printf %s $(git commit-tree -m Unrelated HEAD^{tree})");
  step("check", {{"PULL_REQUEST_BASE", unrelated}});
  EXPECT_EQ(output("exit-code"), "1");
  EXPECT_THAT(summary(), HasSubstr("could not be shown"));
  EXPECT_THAT(summary(), HasSubstr("faulty"));
}

/// The same branch as GitHub checks it out, merged into a main that has gained a faulty car since the event.
class ActionOnMergedPullRequest : public ActionOnPullRequest {
 protected:
  void SetUp() override {
    ActionOnPullRequest::SetUp();
    place.must("git switch -q main");
    place.add_car("faulty_coupe", "newcomer");
    place.must(R"(git add . && git commit -qm Newcomer
      git switch -qc merged && git merge -q --no-ff -m Merge lighter)");
    head = commit_of("lighter");
  }

  /// The summary.
  std::string check(Variables variables = {}) const {
    variables.insert({{"PULL_REQUEST_BASE", base}, {"PULL_REQUEST_HEAD", head}});
    step("check", variables);
    return summary();
  }

  /// The part of it that stands above the findings.
  std::string changes(const Variables& variables = {}) const {
    step("check");
    const size_t findings = summary().size() - summary().find('\n') - 1;
    const std::string whole = check(variables);
    return whole.substr(0, whole.size() - findings);
  }

  std::string commit_of(const std::string& ref) const {
    return place.must(R"sh(printf %s "$(git rev-parse "$REF")")sh", {{"REF", ref}});
  }

  std::string head;
};

TEST_F(ActionOnMergedPullRequest, ShowsNothingThatTheBaseHasGainedSinceTheEvent) {
  EXPECT_THAT(changes(), AllOf(HasSubstr("1234"), Not(HasSubstr("added"))));
  const Variables other_head{
      {"PULL_REQUEST_HEAD", base}, {"GITHUB_REF", "refs/pull/1/merge"}, {"GITHUB_SHA", commit_of("HEAD")}};
  EXPECT_EQ(changes(other_head), changes());
}

TEST_F(ActionOnMergedPullRequest, TakesTheEventsBaseInAnInputForTheSame) {
  EXPECT_THAT(check({{"INPUT_SINCE", base}}), Not(HasSubstr("newcomer")));
  check({{"INPUT_NEW_SINCE", base}});
  EXPECT_EQ(output("exit-code"), "0") << summary();
}

TEST_F(ActionOnMergedPullRequest, NeedsOnlyTheMergeAndItsParents) {
  const std::string with_history = changes();
  place.must("git rev-parse HEAD^1 HEAD^2 >.git/shallow");
  EXPECT_EQ(changes(), with_history);
  place.must(R"(mv .git ~/full.git && git init -q
    git fetch -q --depth 1 ~/full.git merged "$BASE" && git reset -q FETCH_HEAD)",
             {{"BASE", base}});
  EXPECT_EQ(changes(), "An earlier line\n") << "the event's base is there, but not the merge's";
}

TEST_F(ActionOnMergedPullRequest, DoesNotTakeTheAuthorsOwnMergeForGitHubs) {
  place.must("git switch -q lighter && git merge -q --no-ff -m Update main");
  const Variables event{{"PULL_REQUEST_BASE", commit_of("main")},
                        {"PULL_REQUEST_HEAD", commit_of("HEAD")},
                        {"GITHUB_REF", "refs/pull/1/merge"},
                        {"GITHUB_SHA", commit_of("merged")}};
  EXPECT_THAT(changes(event), AllOf(HasSubstr("1234"), Not(HasSubstr("added"))));
}

/// A clean car, and a faulty one in a submodule, which the last commit adds and a plain clone leaves empty.
class ActionWithSubmodule : public Action {
 protected:
  void SetUp() override {
    place.add_car("faulty_coupe", "../guest");
    place.add_car("clean_coupe", "../team/cars");
    place.must(R"(git config --global protocol.file.allow always
      for name in guest team; do (cd ~/$name && git init -q && git add . && git commit -qm Cars); done
      cd ~/team && git submodule add -q ~/guest 'cars/a guest' && git commit -qm Guest
      rm ~/work/README && git clone -q . ~/work)");
  }

  std::string verdict(const Variables& variables = {}) const {
    step("check", variables);
    return output("exit-code");
  }
};

TEST_F(ActionWithSubmodule, SaysHowToCheckItOut) {
  for (const char* path : {".", "cars/", "cars/a guest/faulty_coupe"}) {
    EXPECT_EQ(verdict({{"INPUT_PATH", path}}), "2") << path;
    EXPECT_THAT(summary(), HasSubstr("cars/a guest. Give actions/checkout 'submodules: recursive'"));
  }
  EXPECT_EQ(verdict({{"INPUT_SINCE", "HEAD~"}}), "2");
  place.must("git submodule update -q --init");
  EXPECT_EQ(verdict(), "1");
}

TEST_F(ActionWithSubmodule, PassesWhereItWasNotAskedFor) {
  EXPECT_EQ(verdict({{"INPUT_PATH", "cars/clean_coupe"}}), "0") << summary();
  EXPECT_EQ(verdict({{"INPUT_SINCE", "HEAD"}}), "0") << summary();
}

class ActionDownload : public Action {
 protected:
  void SetUp() override {
    place.write("top/bin/scrutineer", "#!/bin/sh\necho released\n");
    place.write(release + "scrutineer.exe", "for Windows");
    place.must(R"(chmod +x ~/top/bin/scrutineer && cd ~/"$RELEASE"
                  tar -czf scrutineer-1.2.3-linux-x86_64.tar.gz -C ~ top && sha256sum scrutineer* >SHA256SUMS)",
               {{"RELEASE", release}});
  }

  host::ProcessResult download(Variables variables = {}) const {
    variables.insert({"INPUT_VERSION", "v1.2.3"});
    return step("download", variables);
  }

  void expect_refusal(const Variables& variables, const std::string& reason) const {
    const host::ProcessResult result = download(variables);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.out, HasSubstr(reason));
    EXPECT_EQ(output("binary"), "");
  }

  const std::string release = "server/home/scrutineer/releases/download/v1.2.3/";
};

TEST_F(ActionDownload, GetsTheBinaryForTheRunner) {
  ASSERT_EQ(download().status, 0);
  EXPECT_EQ(place.must(R"("$BINARY")", {{"BINARY", output("binary")}}), "released\n");
  ASSERT_EQ(download({{"RUNNER_OS", "Windows"}}).status, 0);
  EXPECT_EQ(host::read_named_file(output("binary")), "for Windows");
}

TEST_F(ActionDownload, UsesTheWorkflowsRepositoryForALocalAction) {
  EXPECT_EQ(download({{"ACTION_REPOSITORY", ""}, {"GITHUB_REPOSITORY", "home/scrutineer"}}).status, 0);
}

TEST_F(ActionDownload, RefusesAFileThatIsNotTheListedOne) {
  place.write(release + "scrutineer-1.2.3-linux-x86_64.tar.gz", "damaged");
  expect_refusal({}, "has the checksum");
  place.write(release + "SHA256SUMS", "");
  expect_refusal({}, "does not list");
}

TEST_F(ActionDownload, PrefersAPinnedChecksumToTheReleasesOwn) {
  expect_refusal({{"INPUT_SHA256", std::string(64, '0')}}, "has the checksum");
  const std::string pinned = place.read(release + "SHA256SUMS").substr(0, 64);
  place.remove(release + "SHA256SUMS");
  EXPECT_EQ(download({{"INPUT_SHA256", upper(pinned)}}).status, 0);
}

TEST_F(ActionDownload, ExplainsWhatItCannotGet) {
  expect_refusal({{"INPUT_VERSION", "v9.9.9"}}, "Check that the release exists");
  expect_refusal({{"INPUT_VERSION", "latest"}}, "such as v0.1.0");
  expect_refusal({{"RUNNER_ARCH", "ARM64"}}, "no release for Linux on ARM64");
}

/// A project of one line stands in for ours, whose build takes minutes.
class ActionBuild : public Action {
 protected:
  void SetUp() override {
    place.write("action/CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.22)\nproject(p CXX)\nadd_executable(scrutineer "
                "validator/main.cpp)\n");
    place.write("action/validator/main.cpp", "int main() { return 7; }\n");
    place.write("action/ci/lib.sh", "need_build_packages() { :; }\n");
    for (const char* file : {"action/build", "cmake/a", "fixtures/source/a", "rules/a", "schemas/a"})
      place.write(std::string("action/") + file, "");
  }

  std::string key() const {
    EXPECT_EQ(step("cache-key").status, 0);
    return output("key");
  }
};

TEST_F(ActionBuild, ChangesItsKeyWithTheRulesButNotTheDocs) {
  const std::string first = key();
  place.write("action/docs/page.md", "new");
  EXPECT_EQ(key(), first);
  place.write("action/rules/a", "new");
  EXPECT_NE(key(), first);
}

TEST_F(ActionBuild, BuildsOnlyWhatTheCacheLacks) {
  key();
  const Variables folder{{"BINARY_FOLDER", output("folder")}};
  const host::ProcessResult built = step("build", folder);
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  place.write("action/validator/main.cpp", "this would not compile");
  ASSERT_EQ(step("build", folder).status, 0);
  EXPECT_EQ(place.run(R"("$BINARY")", {{"BINARY", output("binary")}}).status, 7);
}

}  // namespace
}  // namespace scrutineer::testing
