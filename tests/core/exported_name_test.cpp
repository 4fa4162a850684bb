#include "core/exported_name.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/text.hpp"

namespace scrutineer {
namespace {

std::string said_of(std::string_view lost, const std::vector<std::string_view>& names) {
  return renaming_of(lost, names).value_or(Renaming()).sentence;
}

TEST(Renaming, FindsBlendersNumber) {
  EXPECT_TRUE(said_of("LAMP", {"BODY", "LAMP.001"}).starts_with("The model has LAMP.001: Blender"));
  EXPECT_TRUE(said_of("LAMP_SUB1", {"LAMP.002_SUB1"}).starts_with("The model has LAMP.002_SUB1: Blender"));
  EXPECT_TRUE(said_of("LAMP.001", {"LAMP"}).starts_with("The model has LAMP, without the number"));
}

TEST(Renaming, NamesEachPieceOnce) {
  EXPECT_NE(said_of("LAMP", {"LAMP_SUB1", "LAMP_SUB0", "LAMP_SUB1"}).find("into LAMP_SUB0 and LAMP_SUB1."),
            npos);
  EXPECT_NE(said_of("LAMP", {"LAMP.001_SUB0"}).find("into LAMP.001_SUB0."), npos);
  EXPECT_TRUE(said_of("LAMP_SUB0", {"LAMP"}).starts_with("The model has LAMP in one piece"));
}

TEST(Renaming, LeavesOtherNamesAlone) {
  EXPECT_EQ(said_of("LAMP", {"LAMP", "LAMP.001"}), "");
  EXPECT_EQ(said_of("LAMP", {"LAMP.1", "LAMP_001", "LAMP_SUB", "LAMPS.001"}), "");
  EXPECT_EQ(said_of("LAMP.001", {"LAMP.002"}), "");
  EXPECT_EQ(said_of("LAMP_SUB2", {"LAMP", "LAMP_SUB0", "LAMP_SUB1"}), "");
  EXPECT_EQ(said_of("", {".001"}), "");
}

}  // namespace
}  // namespace scrutineer
