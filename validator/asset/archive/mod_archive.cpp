#include "asset/archive/mod_archive.hpp"

#include <unordered_map>

#include "core/path.hpp"
#include "core/utf8.hpp"

namespace scrutineer::model {

ModArchive::ModArchive(engine::Place where) : place(std::move(where)) {
  if (place.problem) return;
  std::unordered_map<std::string, const Entry*> by_folded_path;
  for (std::deque<std::string> folders{place.path}; !folders.empty(); folders.pop_front()) {
    const std::string folder_name(folders.front().empty() ? file_stem(place.disk_path)
                                                          : file_name(folders.front()));
    for (const io::Entry& listed : place.tree->list(folders.front())) {
      std::string path = join_path(folders.front(), listed.name);
      if (listed.kind == io::Entry::Kind::folder) {
        folders.push_back(std::move(path));
        continue;
      }
      Entry& entry = entries.emplace_back(Entry{place.tree.get(), std::move(path), folder_name});
      const auto [first, is_new] = by_folded_path.try_emplace(fold_file_name(entry.path), &entry);
      if (!is_new) entry.same_as = first->second;
    }
  }
}

}  // namespace scrutineer::model
