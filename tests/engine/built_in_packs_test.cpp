#include "workspace/catalogue/built_in_packs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/embedded.hpp"
#include "core/text.hpp"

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

void expect_readable(const Toml& value, std::string_view key, bool is_expression) {
  constexpr size_t longest_expression = 160;
  const std::set<std::string_view> messages{"message", "say", "add"};
  const std::set<std::string_view> expressions{"each", "for",  "let", "where",      "require", "forbid",
                                               "at",   "when", "is",  "level_when", "explains"};
  if (!value.key.empty()) key = value.key;
  is_expression = is_expression || expressions.contains(key);
  if (messages.contains(key)) {
    EXPECT_EQ(value.string.find("{if "), npos)
        << value.file << ":" << value.line << ": give each case a sentence";
  } else if (is_expression) {
    EXPECT_LE(value.string.size(), longest_expression)
        << value.file << ":" << value.line << ": name its steps with `let`";
  }
  for (const Toml& child : value.children()) expect_readable(child, key, is_expression);
}

TEST(BuiltInPacks, HaveShortExpressionsAndNoMessageThatBranches) {
  for (const Toml& pack : built_in_packs()) expect_readable(pack, "", false);
}

}  // namespace
}  // namespace scrutineer::workspace
