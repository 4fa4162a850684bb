#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/path.hpp"
#include "support/memory_car.hpp"

namespace scrutineer::testing {
namespace {

using ::testing::ElementsAre;

/// The findings above a note, as "rule file".
std::vector<std::string> loud_findings(CarFiles files) {
  std::vector<std::string> found;
  for (const Finding& finding : check_car(place_of(std::move(files))).findings) {
    if (finding.level != Level::note)
      found.push_back(finding.rule->id + " " + std::string(file_name(finding.location.path)));
  }
  return found;
}

TEST(Damage, NoStandInPassesForAnyKindOfFile) {
  std::string junk(3000, '1');
  std::minstd_rand random;
  for (size_t at = 2; at < junk.size(); ++at) junk[at] = static_cast<char>(random() % 255 + 1);
  const std::vector<std::string> stand_ins{junk, std::string(3000, '\0'), "\n<!DOCTYPE html>\n<html></html>",
                                           "version https://git-lfs.github.com/spec/v1\nsize 9\n"};
  for (const std::string path :
       {"sfx/clean_coupe.bank", "sfx/GUIDs.txt", "driver_base_pos.knh", "skins/blue/preview.jpg",
        "skins/blue/shell.dds", "skins/blue/helmet.dds", "skins/blue/ui_skin.json", "ui/ui_car.json",
        "data/final.rto", "data/throttle.lut", "data/lights.ini", "extension/ext_config.ini"}) {
    for (const std::string& bytes : stand_ins) {
      EXPECT_THAT(loud_findings(sample_with(path, bytes)),
                  ElementsAre(::testing::EndsWith(std::string(file_name(path)))))
          << path << " as " << &bytes - stand_ins.data();
    }
  }
}

TEST(Damage, AFileThatAConfigNamesIsJudged) {
  CarFiles files = sample_with("extension/decal.png", "<html>");
  EXPECT_THAT(loud_findings(files), ElementsAre());
  files["extension/ext_config.ini"] +=
      "\n[SHADER_REPLACEMENT_...]\nMESHES = SHELL\nRESOURCE_0 = txDiffuse\nRESOURCE_FILE_0 = decal.png\n";
  EXPECT_THAT(loud_findings(files), ElementsAre("file/wrong-content decal.png"));
}

}  // namespace
}  // namespace scrutineer::testing
