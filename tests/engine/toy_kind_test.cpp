#include <gtest/gtest.h>

#include "engine/check.hpp"
#include "engine/toml/toml.hpp"
#include "expr/binding.hpp"
#include "io/memory_tree.hpp"
#include "workspace/discovery/discovery.hpp"

// A kind of asset that the product has never heard of: a .note file, whose words are its subjects.
namespace scrutineer {
namespace {

struct Note {
  std::string text;
};

}  // namespace

template <>
const expr::ObjectType& expr::object_type<Note>() {
  static const ObjectType type{
      .name = "note",
      .fields = {field("text", "All of it.", [](const Note& note) { return std::string_view(note.text); })}};
  return type;
}

namespace {

class NoteTarget : public engine::Target {
 public:
  explicit NoteTarget(const engine::Place& place) : note_{io::read_text(*place.tree->open(place.path))} {
    root = {&note_, &expr::object_type<Note>()};
    anchor = place.tree->locate(place.path);
  }

 private:
  Note note_;
};

const engine::TargetKind note_kind{
    .noun = "note",
    .type = expr::object_type<Note>,
    .subjects = {{"note", "note"}},
    .open = [](const engine::Place& place, const engine::OpenOptions&) -> std::unique_ptr<engine::Target> {
      return std::make_unique<NoteTarget>(place);
    },
    .file_extension = "note"};

constexpr const char* pack = R"([rule."note/too-long"]
level = "warning"
each = "note"
require = 'length(text) <= 5'
message = "It has {length(text)} letters."
)";

TEST(AToyKind, IsFoundCheckedQueriedAndDescribed) {
  const auto rules =
      std::make_shared<const engine::RuleSet>(engine::TargetKinds{&note_kind}, std::vector<Toml>(),
                                              std::vector<engine::PackText>{{"notes.toml", pack}});
  const engine::Policy policy(rules);
  const auto tree = std::make_shared<io::MemoryTree>(io::MemoryTree::Files{
      {"desk/a.note", "Hi"}, {"desk/b.note", "Hello there"}, {"desk/c.txt", "Not a note"}});

  const std::vector<engine::Place> places = workspace::discover(tree, "", *rules);
  ASSERT_EQ(places.size(), 2U);
  EXPECT_TRUE(engine::check(places[0], policy, {}).findings.empty());
  const TargetReport report = engine::check(places[1], policy, {});
  EXPECT_EQ(report.kind, "note");
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].message, "It has 11 letters.");
  EXPECT_EQ(report.findings[0].location.path, "desk/b.note");
  EXPECT_EQ(engine::query(places[0], policy, {}, "note", "upper(text)").at(0).value, "HI");
  EXPECT_NE(engine::describe_facts({&note_kind}).find("| `text` | text | All of it. |"), std::string::npos);
}

}  // namespace
}  // namespace scrutineer
