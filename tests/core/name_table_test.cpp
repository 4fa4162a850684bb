#include "core/name_table.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace scrutineer {
namespace {

TEST(NameTable, TellsApartNamesThatDifferInOneByteOrInLength) {
  std::vector<std::string> names;
  for (size_t length = 0; length <= 40; ++length) {
    names.emplace_back(length, 'A');
    for (size_t at = 0; at < length; ++at) names.emplace_back(length, 'A')[at] = '\0';
  }
  NameTable<const std::string*> table;
  for (const std::string& name : names) {
    EXPECT_EQ(table.find(name), nullptr);
    EXPECT_TRUE(table.add(name, &name));
  }
  for (const std::string& name : names) EXPECT_EQ(table.find(std::string(name)), &name);
}

TEST(NameTable, KeepsTheFirstValueOfANameUnlessItIsAssigned) {
  const int first = 1;
  const int second = 2;
  NameTable<const int*> table;
  table.add("MASS", &first);
  EXPECT_FALSE(table.add("MASS", &second));
  EXPECT_EQ(table.find("MASS"), &first);
  table["MASS"] = &second;
  EXPECT_EQ(table.find("MASS"), &second);
}

}  // namespace
}  // namespace scrutineer
