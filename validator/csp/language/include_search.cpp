#include "csp/language/include_search.hpp"

#include <algorithm>
#include <array>

#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/utf8.hpp"

namespace scrutineer::csp {
namespace {

/// The catalogue's paths start from the first for common/, and from the second for all others.
constexpr std::array<std::string_view, 2> game_folders{"extension/config/cars", "extension/lua/cars"};

}  // namespace

IncludeSearch::IncludeSearch(Sources& sources) : sources_(sources) {
  for (const std::string_view folder : game_folders) folders_.push_back({true, std::string(folder)});
}

IncludeSearch::Found IncludeSearch::find_in(const Folder& folder, std::string_view name) const {
  const std::optional<std::string> path = confined_path(join_path(folder.path, name));
  if (!path || name.starts_with('/') || name.starts_with('\\')) return {};
  Found found{{folder.in_game, std::string(parent_path(*path))}};
  if (!folder.in_game) {
    const model::Loaded<model::File> file = sources_.find_in_car(*path);
    found.file = file.value;
    found.cause = file.cause;
    return found;
  }
  if (sources_.game) found.file = sources_.game->find(*path);
  const std::string folded = fold_file_name(*path);
  const std::string_view root = game_folders[is_within(folded, "extension/config/cars/common") ? 0 : 1];
  if (folded.size() > root.size() && is_within(folded, root))
    found.standard = find_standard("file", std::string_view(folded).substr(root.size() + 1));
  return found;
}

IncludeSearch::Found IncludeSearch::find(std::string_view name, const Folder& current) {
  Found found = find_in(current, name);
  const model::Cause cause = found.cause;
  for (size_t next = 0; !found && next < folders_.size(); ++next) found = find_in(folders_[next], name);
  if (!found) return {.cause = cause};
  if (std::ranges::find(folders_, found.folder) == folders_.end()) folders_.push_back(found.folder);
  return found;
}

const Standard* IncludeSearch::near_miss(std::string_view name) {
  const std::string folded = fold_file_name(name);
  const std::vector<std::string_view> paths = standard_names("file");
  if (const std::optional<Nearest> meant = nearest(folded, paths))
    return find_standard("file", paths[meant->index]);
  for (const std::string_view path : paths) {
    const bool lacks_folder = folded == file_name(path) && parent_path(path) == "common";
    if (lacks_folder || folded + ".ini" == path) return find_standard("file", path);
  }
  return nullptr;
}

}  // namespace scrutineer::csp
