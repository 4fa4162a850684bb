#include "car/model/car.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/path.hpp"
#include "core/text.hpp"
#include "host/disk.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "io/lfs.hpp"
#include "io/memory_tree.hpp"
#include "scene/formats/knh.hpp"
#include "support/models.hpp"
#include "support/places.hpp"
#include "support/places_on_disk.hpp"
#include "support/read_error.hpp"
#include "support/temp_folder.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/discovery/discovery.hpp"

namespace scrutineer::model {
namespace {

using Files = io::MemoryTree::Files;

using engine::Place;

std::vector<Place> discover(const std::string& path) {
  static const auto rules = workspace::load_rules();
  return testing::places_on_disk(path, *rules);
}

std::string listed(const std::vector<Place>& places, const std::string& folder) {
  std::vector<std::string> parts;
  parts.reserve(places.size());
  for (const Place& place : places)
    parts.push_back(relative_path(place.path, folder) + (place.bare ? "(data)" : ""));
  return join(parts, " ");
}

class OnDisk : public ::testing::Test {
 protected:
  void touch(std::initializer_list<const char*> paths) const {
    for (const char* path : paths) folder.write(path, "[A]\n");
  }
  void link(const std::string& path, const std::string& target) const {
    ASSERT_EQ(symlink(target.c_str(), folder.path(path).c_str()), 0);
  }
  std::vector<Place> places(const std::string& path) const { return discover(folder.path(path)); }
  std::string found(const std::string& path = "") const { return listed(places(path), folder.path()); }
  CarFolder car(const std::string& path) const { return {places(path).at(0), {}}; }

  testing::TempFolder folder;
};

TEST_F(OnDisk, CarsAreFoundInEveryLayout) {
  touch({"a/data/car.ini", "content/cars/b/data.acd", "c/DATA/Lods.ini", "d/ui/ui_car.json", "e/collider.kn5",
         "e/driver_base_pos.knh", "f/car.ini", "g/lods.ini", "g/tyres.ini", "g/ai.ini", "h/best.tc",
         "h/mod.kspkg"});
  EXPECT_EQ(found(), "a c content/cars/b d e f(data) g(data) h/best.tc h/mod.kspkg");
}

TEST_F(OnDisk, TracksSettingsAndHiddenFoldersAreNoCars) {
  touch({"track/data/cameras.ini", "track/data/surfaces.ini", "cfg/ai.ini", ".old/a/data.acd",
         "__MACOSX/a/data.acd"});
  EXPECT_EQ(found(), "");
}

TEST_F(OnDisk, AnIniThatTracksHaveTooDoesNotHideACar) {
  touch({"a/data/car.ini", "a/data/map.ini", "b/data/lods.ini", "b/data/surfaces.ini", "b/ui/ui_car.json"});
  EXPECT_EQ(found(), "a b");
}

TEST_F(OnDisk, AnyPathInACarStandsForTheCar) {
  touch({"a/data/car.ini", "a/skins/red/livery.png", "b/data/car.ini"});
  for (const char* path :
       {"a", "a/data", "a/data/car.ini", "a/skins", "a/skins/red/livery.png", "a/skins/.."}) {
    EXPECT_EQ(found(path), "a") << path;
  }
  EXPECT_THROW(found("c"), UsageError);
}

TEST_F(OnDisk, TheSearchUpwardStaysInItsRepository) {
  touch({"a/data/car.ini", "a/tools/.git/HEAD", "a/tools/notes.txt"});
  EXPECT_EQ(found("a/tools/notes.txt"), "");
}

TEST_F(OnDisk, ACarMayHoldCarsButABackupIsNone) {
  touch({"a/data/car.ini", "a/data_old/car.ini", "a/variants/b/data/car.ini"});
  EXPECT_EQ(found(), "a a/variants/b");
  EXPECT_EQ(car("a").files.find("variants/b/data/car.ini"), nullptr);
}

TEST_F(OnDisk, OnlyACheckoutTakesItsIdFromItsSound) {
  touch({"checkout/.git/HEAD", "checkout/data/car.ini", "checkout/sfx/roadster.bank", "coupe/data/car.ini",
         "coupe/sfx/roadster.bank"});
  EXPECT_EQ(car("checkout").id, "roadster");
  EXPECT_EQ(car("coupe").id, "coupe");
  EXPECT_EQ(CarFolder(places("checkout").at(0), {.id = "given"}).id, "given");
}

TEST_F(OnDisk, LinksAreFollowedOnlyWithinTheCar) {
  touch({"a/data/car.ini", "a/source/tyres.ini", "elsewhere.ini"});
  link("a/data/tyres.ini", "../source/tyres.ini");
  link("a/data/lods.ini", "../../elsewhere.ini");
  link("a/data/ai.ini", "gone");
  link("a/again", ".");
  link("a/source/up", "..");
  const CarFolder files = car("a");
  const auto problem = [&](const char* name) -> std::string {
    return files.loose_data.find(name)->problem().value_or(ReadError("none")).what();
  };
  EXPECT_EQ(files.loose_data.find("tyres.ini")->text(), "[A]\n");
  EXPECT_EQ(files.loose_data.find("lods.ini")->text(), std::nullopt);
  EXPECT_EQ(problem("lods.ini"), "it is a link to a place outside the car, which is never read");
  EXPECT_EQ(problem("ai.ini"), "it is a link to nothing");
  EXPECT_EQ(files.files.all().size(), 5);
}

Car car_of(Files files, bool partial = false, Car::Data choice = Car::Data::loose_first) {
  const Place place{.tree = std::make_shared<io::MemoryTree>(std::move(files)), .name = "roadster"};
  return Car(std::make_shared<CarFolder>(place, engine::OpenOptions{.partial = partial}), choice);
}

std::string packed(const std::string& mass, std::string_view id = "roadster") {
  std::string text = "[BASIC]\r\nTOTALMASS=" + mass + "\r\n";
  for (int i = 0; i < 30; ++i) text += "\r\n\r\n;\r\n";
  return sketch::write_acd({{"car.ini", text}, {"CAR.INI", "[BASIC]\nTOTALMASS=1"}}, id);
}

const std::string a_model = write_kn5(testing::model_of({testing::triangle_node("BODY")}));

TEST(Car, MatchesNamesAsWindowsDoes) {
  const Car car = car_of({{"Data/CAR.ini", "[BASIC]\nTOTALMASS=900"}, {"Skins/Röd/Кузов.DDS", ""}});
  EXPECT_EQ(car.key("car.ini", "BASIC", "TOTALMASS")->number(), 900);
  EXPECT_NE(car.file("skins\\RÖD/./кузов.dds").value, nullptr);
  EXPECT_EQ(car.file("../roadster/Data/CAR.ini").value, nullptr);
}

TEST(Car, KnowsAnAbsentFileOnlyWhenItIsWhole) {
  EXPECT_EQ(car_of({{"data/car.ini", ""}}).collider().cause, nullptr);
  EXPECT_STREQ(car_of({{"data/car.ini", ""}}, true).collider().cause, causes::model_left_out);
  EXPECT_EQ(car_of({{"data/car.ini", ""}}, true).script("lods.ini").cause, nullptr);
}

TEST(Car, NeverFillsGapsInItsArchiveFromLooseFiles) {
  const Files files{
      {"data.acd", packed("1000")}, {"data/car.ini", "[BASIC]\nTOTALMASS=900"}, {"data/ai.ini", ""}};
  EXPECT_EQ(car_of(files).key("car.ini", "BASIC", "TOTALMASS")->number(), 900);
  EXPECT_TRUE(car_of(files).archive_differs());
  const Car in_game = car_of(files, false, Car::Data::packed);
  EXPECT_EQ(in_game.key("car.ini", "BASIC", "TOTALMASS")->number(), 1000);
  EXPECT_EQ(in_game.script("ai.ini").value, nullptr);
  EXPECT_EQ(describe(in_game.data.find("car.ini")->location()), "data.acd > car.ini");
}

TEST(Car, TakesOtherLineEndsForTheSameData) {
  EXPECT_FALSE(car_of({{"data.acd", sketch::write_acd({{"car.ini", "[A]\r\n"}}, "roadster")},
                       {"data/car.ini", "[A]\n"}})
                   .archive_differs());
}

TEST(Car, FindsTheNameThatItWasPackedUnderInItsSound) {
  const Car car =
      car_of({{"data.acd", packed("1000", "old_coupe")},
              {"sfx/GUIDs.txt", "{00000000-0000-0000-0000-000000000000} event:/cars/old_coupe/horn\n"}});
  EXPECT_STREQ(car.script("car.ini").cause, causes::wrong_key);
  EXPECT_EQ(car.folder->packed_as, "old_coupe");
}

TEST(Car, ListsLodsUpToAGapWithTheCauseOfEachFailure) {
  const Car car = car_of({{"data/lods.ini",
                           "[LOD_0]\nFILE=A.kn5\n[LOD_1]\nFILE=cut.kn5\n[LOD_2]\nFILE=lfs.kn5\n[LOD_3]\nFILE="
                           "gone.kn5\n[LOD_5]\nFILE=a.kn5"},
                          {"a.kn5", a_model},
                          {"cut.kn5", a_model.substr(0, 100)},
                          {"lfs.kn5", "version https://git-lfs.github.com/spec/v1\n"}});
  ASSERT_EQ(car.lods().size(), 4);
  EXPECT_EQ(car.lods()[0].value->lod, 0);
  EXPECT_STREQ(car.lods()[1].cause, causes::damaged);
  EXPECT_STREQ(car.lods()[2].cause, causes::lfs_pointer);
  EXPECT_STREQ(car.lods()[3].cause, causes::missing);
  EXPECT_EQ(car.damaged_files(), std::vector{car.file("cut.kn5").value});
}

TEST(Car, LocatesLauncherValuesAndReadsTheirNumbers) {
  const Car car = car_of({{"ui/ui_car.json", "{\"weight\": 1,\n\"specs\": {\n\"weight\": \"ca. 950kg\"}}"}});
  const LauncherValue* weight = car.launcher_file("ui/ui_car.json").value->find("specs.weight");
  EXPECT_EQ(weight->number(), 950);
  EXPECT_EQ(weight->location().line, 3);
}

void read_all_below(const std::string& folder, std::map<std::string, size_t>& counts) {
  for (const io::Entry& entry : host::disk()->list(folder)) {
    const std::string path = join_path(folder, entry.name);
    if (entry.kind == io::Entry::Kind::folder) read_all_below(path, counts);
    if (entry.kind != io::Entry::Kind::file) continue;
    const std::unique_ptr<io::Source> source = host::disk()->open(path);
    if (io::is_lfs_pointer(*source)) continue;
    const std::string kind = file_extension(path);
    ++counts[kind];
    const auto read = [&] {
      if (kind == "kn5") formats::read_kn5(*source);
      if (kind == "knh") formats::read_knh(*source);
      if (kind == "ksanim") formats::read_ksanim(*source);
      if (kind == "acd") formats::read_acd(*source);
    };
    EXPECT_EQ(testing::read_error(read), "no error") << path;
  }
}

TEST(Corpus, EveryModelClipPoseAndArchiveIsRead) {
  const std::optional<std::string> corpus = testing::shared_path("corpus");
  if (!corpus) GTEST_SKIP() << "The corpus of real cars is not beside the checkout.";
  std::map<std::string, size_t> counts;
  read_all_below(*corpus, counts);
  for (const char* kind : {"kn5", "knh", "ksanim", "acd"}) EXPECT_GT(counts[kind], 0) << kind;
  for (const Place& place : discover(*corpus + "/played")) {
    EXPECT_EQ(CarFolder(place, {.partial = true}).archive_cause, nullptr) << place.path;
  }
}

}  // namespace
}  // namespace scrutineer::model
