#include "core/errors.hpp"
#include "fuzz/target.hpp"
#include "io/lfs.hpp"
#include "io/memory_tree.hpp"
#include "support/fake_machine.hpp"
#include "workspace/git/git_answers.hpp"
#include "workspace/settings/games.hpp"

namespace scrutineer::fuzz {
namespace {

using namespace std::string_literals;

void require_sound(const std::vector<workspace::ListedFile>& files) {
  if (files.empty()) throw ReadError("it lists no file");
  for (const workspace::ListedFile& file : files) {
    require(!file.path.empty() && file.path.find('\0') == std::string_view::npos, "a file has one path");
    // An id is sent back to Git as a line.
    require(!file.id.empty() && file.id.find('\n') == std::string_view::npos, "an id is one word");
  }
}

void read_object_header(std::string_view header) {
  const std::optional<size_t> size = workspace::object_size(header);
  if (!size) throw ReadError("it gives no size");
  require(header.find(std::to_string(*size)) != std::string_view::npos, "a size is the one that was written");
}

void read_pointer(std::string_view text) {
  io::MemorySource source(text);
  const std::optional<std::string_view> id = workspace::lfs_object_id(text);
  require(!id || (id->size() == 64 && id->find_first_of("./\\") == std::string_view::npos),
          "a pointer cannot name a file outside the store");
  if (!io::is_lfs_pointer(source) || !id) throw ReadError("it is no pointer");
}

void find_game(std::string_view libraries) {
  const auto tree = std::make_shared<io::MemoryTree>(
      io::MemoryTree::Files{{"/home/.steam/steam/steamapps/libraryfolders.vdf", std::string(libraries)},
                            {"/games/steamapps/common/assettocorsa/content/cars/a/data.acd", ""}});
  testing::FakeMachine machine;
  machine.variables["HOME"] = "/home";
  const auto game = workspace::open_game({tree, "/", &machine}, "auto");
  require(game->list("content").size() == 1, "the game that is found is the one that is there");
}

Inputs index_listings() {
  return {"H 100644 5e1f 0\tcar/data/car.ini\0S 120000 0a 0\tb\0M 100644 0b 2\tc\0"s};
}

Inputs commit_listings() { return {"100644 blob 5e1f\tcar/data/car.ini\0"s + "160000 commit 0a\tbase\0"s}; }

Inputs pointers() {
  return {"version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 12\n"};
}

Inputs library_lists() {
  return {
      "\"libraryfolders\"\n{\n\t\"0\" {\n\t\t\"path\"\t\"D:\\\\Steam\"\n\t\t\"path\"\t\"/games\"\n\t}\n}\n"};
}

}  // namespace

Target git_and_steam() {
  return {{"Git's index", [](std::string_view text) { require_sound(workspace::files_in_index(text)); },
           index_listings},
          {"a commit's files", [](std::string_view text) { require_sound(workspace::files_in_commit(text)); },
           commit_listings},
          {"an object's header", read_object_header, [] { return Inputs{"5e1f blob 1024"}; }},
          {"LFS pointer", read_pointer, pointers},
          {"Steam's libraries", find_game, library_lists}};
}

}  // namespace scrutineer::fuzz
