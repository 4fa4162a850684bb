#include "csp/language/sources.hpp"

#include <algorithm>

#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::csp {

const io::Entry* FolderFiles::entry_of(const std::string& folder, std::string_view name) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (is_new) listing->second = io::list_or_none(tree_, folder);
  const std::string wanted = fold_file_name(name);
  const auto found = std::ranges::find_if(
      listing->second, [&](const io::Entry& entry) { return fold_file_name(entry.name) == wanted; });
  return found == listing->second.end() ? nullptr : &*found;
}

std::optional<io::Entry> FolderFiles::reach(std::string_view path, std::string& spelling) {
  using Kind = io::Entry::Kind;
  const std::optional<std::string> confined = confined_path(path);
  if (!confined) return std::nullopt;
  io::Entry reached{root_, Kind::folder};
  for (const std::string_view name : split(*confined, '/')) {
    const io::Entry* entry = reached.kind == Kind::folder ? entry_of(reached.name, name) : nullptr;
    if (entry == nullptr) return std::nullopt;
    spelling = join_path(spelling, entry->name);
    reached = {join_path(reached.name, entry->name), entry->kind};
    if (reached.kind != Kind::link) continue;
    const io::Entry target = tree_.follow(reached.name);
    if (!is_within(target.name, root_)) return std::nullopt;
    reached.kind = target.kind;
  }
  return reached.kind == Kind::special ? std::nullopt : std::optional(reached);
}

const model::File* FolderFiles::find(std::string_view path) {
  std::string spelling;
  const std::optional<io::Entry> reached = reach(path, spelling);
  if (!reached || reached->kind != io::Entry::Kind::file) return nullptr;
  return &files_.try_emplace(spelling, tree_, reached->name, spelling).first->second;
}

bool FolderFiles::has(std::string_view path) {
  std::string spelling;
  return reach(path, spelling).has_value();
}

std::vector<io::Entry> FolderFiles::list(std::string_view folder) {
  std::string spelling;
  const std::optional<io::Entry> reached = reach(folder, spelling);
  return reached ? io::list_or_none(tree_, reached->name) : std::vector<io::Entry>();
}

const Source* Sources::read(const model::File& file, bool in_game) {
  const auto [entry, is_new] = read_.try_emplace(&file);
  if (is_new)
    entry->second =
        file.parse([&](std::string_view text) { return std::make_unique<Source>(file, text, in_game); });
  return entry->second.get();
}

}  // namespace scrutineer::csp
