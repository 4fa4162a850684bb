#include "workspace/settings/games.hpp"

#include <gmock/gmock.h>

#include <map>

#include "host/disk.hpp"
#include "support/fake_machine.hpp"
#include "support/read_error.hpp"
#include "support/temp_folder.hpp"

namespace scrutineer::workspace {
namespace {

using ::testing::HasSubstr;

TEST(PackageSearch, PrefersTheArgumentThenTheVariableThenSteam) {
  const testing::TempFolder home;
  testing::FakeMachine machine;
  std::map<std::string, std::string>& variables = machine.variables = {{"HOME", home.path()}};
  const auto find = [&](const std::string& named = "") {
    return find_package({host::disk(), home.path(), &machine}, named);
  };
  EXPECT_THAT(testing::refusal_of(find), HasSubstr("none of the usual Steam folders"));

  const std::string in_library = home.write("disk/steamapps/common/Assetto Corsa EVO/content.kspkg", "");
  home.write(".local/share/Steam/steamapps/libraryfolders.vdf",
             "{\n\t\"path\"\t\t\"" + home.path("disk") + "\"\n}\n");
  EXPECT_EQ(find(), in_library);

  variables["AC_EVO_KSPKG"] = home.path("other.kspkg");
  EXPECT_THAT(testing::refusal_of(find), HasSubstr("other.kspkg, which AC_EVO_KSPKG names, does not exist"));
  const std::string other = home.write("other.kspkg", "");
  EXPECT_EQ(find(), other);
  EXPECT_EQ(find(home.path("disk/steamapps/common/Assetto Corsa EVO")), in_library);
}

TEST(SteamSearch, TakesTheLibraryWithTheManifestAndTheFolderThatItNames) {
  const testing::TempFolder home;
  testing::FakeMachine machine;
  machine.variables["HOME"] = home.path();
  const io::FileSystem files{host::disk(), home.path(), &machine};
  const auto cars = [&] { return open_game(files, "auto")->list("content/cars"); };
  home.write(".steam/steam/steamapps/libraryfolders.vdf", "\"path\" \"" + home.path("disk") + "\"\n");
  home.write(".steam/steam/steamapps/common/assettocorsa/content/cars/left_behind/data.acd", "");
  home.write(".steam/steam/steamapps/common/Assetto Corsa EVO/content.kspkg", "");
  home.write("disk/steamapps/appmanifest_244210.acf",
             "\"AppState\"\r\n{\r\n\t\"installdir\"\t\t\"ac\"\r\n}\r\n");
  EXPECT_EQ(cars().at(0).name, "left_behind");
  home.write("disk/steamapps/common/ac/content/cars/moved/data.acd", "");
  EXPECT_EQ(cars().at(0).name, "moved");

  const std::string package = home.write("disk/steamapps/common/Assetto Corsa EVO/content.kspkg", "");
  EXPECT_NE(find_package(files, ""), package);
  home.write("disk/steamapps/appmanifest_3058630.acf", "");
  EXPECT_EQ(find_package(files, ""), package);
}

}  // namespace
}  // namespace scrutineer::workspace
