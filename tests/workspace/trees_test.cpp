#include <gmock/gmock.h>

#include "core/path.hpp"
#include "io/memory_tree.hpp"
#include "io/overlay_tree.hpp"
#include "support/workplace.hpp"
#include "workspace/git/git_tree.hpp"

namespace scrutineer::testing {
namespace {

using ::testing::ElementsAre;
using Files = io::MemoryTree::Files;

std::vector<std::string> names_in(const io::Tree& tree, const std::string& folder) {
  std::vector<std::string> names;
  for (const io::Entry& entry : tree.list(folder)) names.push_back(entry.name);
  return names;
}

std::string text_of(const io::Tree& tree, const std::string& path) { return io::read_text(*tree.open(path)); }

TEST(Overlay, TheUpperTreeWinsAndHiddenFilesTakeTheirFolderAlong) {
  const io::OverlayTree tree(
      std::make_shared<io::MemoryTree>(Files{{"/a/both", "upper"}, {"/a/Case", ""}, {"/a/new/file", ""}}),
      std::make_shared<io::MemoryTree>(
          Files{{"/a/both", "lower"}, {"/a/case", ""}, {"/a/own", "own"}, {"/a/x/y/gone", ""}}),
      {"/a/x/y/gone"});
  EXPECT_THAT(names_in(tree, "/a"), ElementsAre("Case", "both", "new", "own"));
  EXPECT_EQ(text_of(tree, "/a/both"), "upper");
  EXPECT_EQ(text_of(tree, "/a/own"), "own");
  EXPECT_THROW(tree.open("/a/x/y/gone"), ReadError);
  EXPECT_EQ(tree.follow("/a/x/y/gone").name, "");
}

class GitTree : public ::testing::Test {
 protected:
  workspace::GitTree tree(const std::optional<std::string>& commit = {}) const {
    return {workspace::Repository(host::file_system(), top, "a test"), commit};
  }

  Workplace place;
  const std::string top = place.path("work");
};

TEST_F(GitTree, GivesTheIndexOrACommitWhateverIsOnDisk) {
  place.must(
      R"(git init -q; mkdir 'ä b'; cd 'ä b'; echo old >f; echo quiet >q; echo gone >g; ln -s '../ä b/f' link; ln -s loop loop
                git add .; git commit -qm Old
                echo staged >f; git add f; echo disk >f; rm g; echo >later; git add -N later; echo >never
                git update-index --assume-unchanged q; echo changed >q)");
  const std::string folder = top + "/ä b";
  const workspace::GitTree index = tree();
  EXPECT_THAT(names_in(index, folder), ElementsAre("f", "g", "link", "loop", "q"));
  EXPECT_EQ(text_of(index, folder + "/f"), "staged\n");
  EXPECT_EQ(text_of(index, folder + "/link"), "staged\n");
  EXPECT_EQ(text_of(index, folder + "/g"), "gone\n");
  EXPECT_EQ(text_of(index, folder + "/q"), "quiet\n");
  EXPECT_THROW(index.open(folder + "/loop"), ReadError);
  EXPECT_EQ(text_of(tree("HEAD"), folder + "/f"), "old\n");
  EXPECT_THROW(tree("nowhere"), UsageError);
}

TEST_F(GitTree, AnLfsPointerGivesItsObjectElseForTheIndexTheWorkingFile) {
  const std::string id = "abcd" + std::string(60, '0');
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 6\n";
  const std::string model = place.write("work/car.kn5", pointer);
  place.must("git init -q; git add .; git commit -qm Pointer; printf disk >car.kn5");
  EXPECT_EQ(text_of(tree(), model), "disk");
  EXPECT_EQ(text_of(tree("HEAD"), model), pointer);
  place.write("work/.git/lfs/objects/ab/cd/" + id, "object");
  EXPECT_EQ(text_of(tree(), model), "object");
  EXPECT_EQ(text_of(tree("HEAD"), model), "object");
}

}  // namespace
}  // namespace scrutineer::testing
