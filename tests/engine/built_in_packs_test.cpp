#include "workspace/catalogue/built_in_packs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "core/embedded.hpp"

namespace scrutineer::workspace {
namespace {

bool is_same(const Toml& a, const Toml& b) {
  const auto own_parts = [](const Toml& value) {
    return std::tie(value.kind, value.key, value.file, value.line, value.string, value.numeric);
  };
  return own_parts(a) == own_parts(b) && std::ranges::equal(a.children(), b.children(), is_same);
}

TEST(BuiltInPacks, AreWhatTheirTextParsesToWithoutExamples) {
  const std::span<const Toml> packs = built_in_packs();
  ASSERT_EQ(packs.size(), embedded::packs().size());
  for (size_t index = 0; index < packs.size(); ++index) {
    const EmbeddedFile& file = embedded::packs()[index];
    const TomlFile parsed(file.path, file.text);
    std::vector<Toml> tables;
    for (const Toml& table : parsed.root().table()) {
      if (table.key != "example" && table.key != "given") tables.push_back(table);
    }
    EXPECT_TRUE(is_same(packs[index], parsed.root().with(tables))) << file.path;
  }
}

}  // namespace
}  // namespace scrutineer::workspace
