// What was tested is what ships: all of it, and nothing private.
#include "end_to_end/cars.hpp"

namespace scrutineer::testing {
namespace {

class Shipping : public Cars {
 protected:
  void SetUp() override { add_clean("content/cars"); }

  void add(const std::string& path, std::string_view text = "private\n") const {
    write(car + "/" + path, text);
  }
  Outcome in_car(const std::string& script) const { return run("cd " + car + "\n" + script); }

  /// Releases the car whatever it is warned of, and gives the ZIP's names and dates.
  Outcome shipped(const std::string& environment = "") const {
    return run(environment + " scrutineer release " + car +
               " --fail-on error --out out.zip >log || { cat log; exit 1; }\n"
               "TZ=UTC python3 -m zipfile --list out.zip");
  }

  const std::string car = "content/cars/clean_coupe";
};

TEST_F(Shipping, WhatNothingReadsOrNamesStaysOutAndIsListed) {
  for (const char* path :
       {"notes.txt", "id_rsa", "extension/offer.png", "skins/a/invoice.pdf", "data/todo.txt", "README.md"})
    add(path);
  const Outcome zip = shipped();
  EXPECT_THAT(zip, AllOf(Exits(0, "README.md", "collider.kn5"), Omits("notes"), Omits("id_rsa"),
                         Omits("offer"), Omits("invoice")));
  EXPECT_THAT(read("log"), HasSubstr("data/todo.txt, extension/offer.png, id_rsa, notes.txt, skins/a/."));
  EXPECT_THAT(run("scrutineer unpack out.zip --out data; ls data"),
              AllOf(Exits(0, "car.ini"), Omits("todo")));
}

TEST_F(Shipping, WhatAConfigNamesIsShippedHoweverItIsWritten) {
  add("extension/ext_config.ini",
      "[INCLUDE: parts/lamps.ini]\n; OLD = old.bin\n[NEW_IN_CSP]\nA = \"My (1), file.bin\"\nB = "
      "Sub\\Flakes.zip::f.dds\n"
      "C = side_$Side.bin\nD = ../extra.bin // why\n");
  add("extension/parts/lamps.ini", "[NEW_IN_CSP_2]\nFILE = lamp.bin\n");
  for (const char* path : {"My (1), file.bin", "side_l.bin", "parts/lamp.bin", "old.bin", "../extra.bin"})
    add(std::string("extension/") + path);
  place.must("cd " + car +
             "; mkdir extension/sub; python3 -m zipfile --create extension/sub/flakes.zip logo.png");
  EXPECT_THAT(shipped(), AllOf(Exits(0, "My (1), file.bin", "side_l.bin", "parts/lamp.bin", "extra.bin",
                                     "sub/flakes.zip"),
                               Omits("old.bin")));
}

TEST_F(Shipping, AFileThatGitIgnoresShipsOnlyIfItIsSureToBeRead) {
  write(".gitignore", "*.kn5\n*.png\n");
  place.must("cp " + car + "/logo.png " + car +
             "/texture/sponsor.png; git init -q .; git add .; git commit -qm car");
  EXPECT_THAT(shipped(), AllOf(Exits(0, "coupe.kn5", "logo.png"), Omits("sponsor")));
  place.must("echo '*.kn5' >.gitignore");
  EXPECT_THAT(shipped(), Exits(0, "sponsor"));
}

TEST_F(Shipping, APrivateFileIsNeverSaidToStayOutWhileItShips) {
  add("data/private.ini", "[A]\n");
  place.must("git init -q .; echo private.ini >.gitignore; mkdir ~/bare; ln -s $(which scrutineer) ~/bare");
  EXPECT_THAT(run("PATH=~/bare scrutineer release content --out out.zip"),
              Exits(2, ".gitignore may name private files"));
  place.must("mv .gitignore later; scrutineer pack content; mv later .gitignore");
  EXPECT_THAT(run("scrutineer release content --out out.zip"),
              AllOf(Exits(0, "It holds private.ini"), Omits("Left out")));
}

TEST_F(Shipping, ATeamsPatternsWorkAsPeopleWriteThemAndAnIdleOneIsNamed) {
  place.must("cd " + car +
             "; for name in wip next; do cp -r skins/blue skins/$name; done; cp data/engine.ini 'data/engine "
             "(1).ini'");
  write("scrutineer.ini", "[params]\nrelease_leaves_out = /skins/wip, \"./skins/next\", skins/wipp\n");
  EXPECT_THAT(shipped(), AllOf(Exits(0, "skins/blue"), Omits("skins/wip"), Omits("skins/next")));
  EXPECT_THAT(read("log"),
              AllOf(HasSubstr("data/engine (1).ini"), HasSubstr("matches release_leaves_out = skins/wipp.")));
}

TEST_F(Shipping, SkinsShipUnderAnyNameAndThroughLinks) {
  place.must("cd " + car + "/skins; own=$(ls | head -1); cp -r $own 'old - Copy'; ln -s $own default");
  EXPECT_THAT(shipped(), Exits(0, "old - Copy/ui_skin.json", "default/ui_skin.json"));
}

TEST_F(Shipping, TheCarsOwnDriverShipsInItsPlaceAndTheGamesDoesNot) {
  place.must("mkdir content/driver; for n in driver club club_B other; do cp " + car +
             "/coupe.kn5 content/driver/$n.kn5; done");
  EXPECT_THAT(shipped(), AllOf(Exits(0), Omits("content/driver")));
  place.must("sed -i 's/^NAME=driver/NAME=club/' " + car + "/data/driver3d.ini");
  EXPECT_THAT(shipped(),
              AllOf(Exits(0, "content/driver/club.kn5", "content/driver/club_B.kn5"), Omits("other")));
}

TEST_F(Shipping, DatesAreTheFilesOrTheCommitsOrThoseOfTheEnvironment) {
  place.must("find content -exec touch -d '2021-03-01 12:00' {} +; touch -d '2023-06-01 12:00' " + car +
             "/data/car.ini");
  EXPECT_THAT(shipped().text, ::testing::ContainsRegex("data.acd +2023-06-0.*logo.png +2021-0[23]"));
  place.must("git init -q .; git add content; GIT_COMMITTER_DATE='2024-05-05 12:00' git commit -qm car");
  EXPECT_THAT(shipped(), AllOf(Exits(0, "2024-05-0"), Omits("2021-"), Omits("2023-")));
  EXPECT_THAT(shipped("TZ=JST-9 SOURCE_DATE_EPOCH=1600000000"),
              AllOf(Exits(0, "2020-09-13 12:26:40"), Omits("2024-")));
  EXPECT_THAT(shipped("SOURCE_DATE_EPOCH=today"), Exits(1, "must be a number of seconds"));
}

TEST_F(Shipping, DataThatWasNotTestedIsRefusedButACommentIsNot) {
  place.must("scrutineer pack " + car + "; cp " + car + "/data.acd tested; echo '; to do' >>" + car +
             "/data/car.ini");
  EXPECT_THAT(
      run("scrutineer release " + car +
          " --out out.zip; python3 -m zipfile --extract out.zip out; cmp tested out/" + car + "/data.acd"),
      Exits(0));
  edit(car + "/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1300");
  EXPECT_THAT(run("scrutineer release " + car + " --out new.zip"),
              Exits(2, "different values in car.ini", "scrutineer pack", "scrutineer unpack"));
}

TEST_F(Shipping, PackGivesTheBytesOfAReleaseAndKeepsEveryArchiveThatItReplaces) {
  add("data/engine.ini.bak");
  EXPECT_THAT(in_car("scrutineer release . --out ../out.zip; scrutineer pack .; python3 -m zipfile --extract "
                     "../out.zip ../.out\n"
                     "cmp data.acd ../.out/" +
                     car + "/data.acd; cp data.acd ../first"),
              Exits(0, "Left out, since nothing reads or names them: data/engine.ini.bak."));
  edit(car + "/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1300");
  EXPECT_THAT(in_car("scrutineer pack .; cmp ../first .scrutineer-backups/data.1.acd; scrutineer check"),
              Exits(0, "kept as .scrutineer-backups/data.1.acd"));
}

TEST_F(Shipping, ALutIsPackedUnderTheNameThatTheGameAsksFor) {
  EXPECT_THAT(in_car("mv data/power.lut data/Power.lut; mv data/car.ini data/Car.INI; scrutineer pack .; "
                     "scrutineer unpack . --out ../out; ls ../out"),
              AllOf(Exits(0, "\npower.lut", "\ncar.ini"), Omits("Power")));
  add("data/ers.ini", "[KINETIC]\nTORQUE_CURVE=POWER.LUT\n");
  EXPECT_THAT(in_car("scrutineer pack ."), Exits(2, "POWER.LUT and as power.lut"));
}

TEST_F(Shipping, ACarWithModulesInAFolderOfItsDataStaysUnpacked) {
  add("data/script.lua", "require('lib.boost')\n");
  add("data/lib/boost.lua", "gain = 1\n");
  EXPECT_THAT(in_car("scrutineer pack ."), Exits(2, "it needs data/lib/boost.lua"));
  EXPECT_THAT(shipped(), AllOf(Exits(0, "data/lib/boost.lua", "data/car.ini"), Omits("data.acd")));
}

TEST_F(Shipping, NoCommandWritesThroughALinkIntoAnotherCar) {
  add_clean("theirs");
  place.must(
      "scrutineer pack theirs; cp theirs/clean_coupe/data.acd before; ln -s "
      "$PWD/theirs/clean_coupe/data.acd " +
      car);
  edit(car + "/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1300");
  edit("theirs/clean_coupe/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1310");
  EXPECT_THAT(in_car("scrutineer pack ."), Exits(2, "is a link"));
  EXPECT_THAT(in_car("scrutineer fix --pack ."), Exits(0, "is a link"));
  place.must("rm -r " + car + "/data; ln -s $PWD/theirs/clean_coupe/data " + car);
  EXPECT_THAT(run("scrutineer pack " + car + "/data"), Exits(2, "is a link into theirs/clean_coupe"));
  EXPECT_THAT(run("cmp before theirs/clean_coupe/data.acd"), Exits(0));
}

TEST_F(Shipping, ACarsOwnArchiveWinsOverTheDataOfItsBase) {
  place.must("cp -r " + car + " base; scrutineer pack " + car + "; rm -r " + car + "/data");
  edit("base/data/car.ini", "TOTALMASS=1325", "TOTALMASS=1300");
  write("scrutineer.ini", "[scrutineer]\nbase = base\n");
  EXPECT_THAT(run("scrutineer query car 'ini(\"car.ini\", \"BASIC\", \"TOTALMASS\")' " + car),
              AllOf(Exits(0, "1325"), Omits("1300")));
  EXPECT_THAT(run("scrutineer pack " + car), Exits(2, "delete the car's data.acd"));
  EXPECT_THAT(run("scrutineer check " + car), Exits(0, "no change to the data of its base reaches it"));
}

TEST_F(Shipping, AnOutputReplacesAnEarlierOneButNoFileOfAnyCar) {
  add("body.blend", std::string_view("BLENDER\0", 8));
  add_clean("unchecked");
  for (const char* flags :
       {"check --report text=data/car.ini", "check --report json=body.blend", "check --report json=data.acd",
        "check --report json=LOGO.PNG", "check --write-baseline ui/ui_car.json",
        "check --report text=../../../unchecked/clean_coupe/data/engine.ini"})
    EXPECT_THAT(in_car(std::string("scrutineer ") + flags), Exits(2, "which is a file of the car")) << flags;
  EXPECT_THAT(
      in_car("python3 -m zipfile --create sources.zip body.blend; scrutineer release . --out sources.zip"),
      Exits(2, "which is a file of the car"));
  EXPECT_THAT(in_car("for again in 1 2; do scrutineer release . --out car.zip --report text=log.txt; done"),
              Exits(0));
}

}  // namespace
}  // namespace scrutineer::testing
