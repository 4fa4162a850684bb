#include "io/tree.hpp"

#include "core/path.hpp"
#include "core/utf8.hpp"

namespace scrutineer::io {

std::optional<std::string> path_in_any_case(const Tree& tree, const std::string& folder,
                                            std::string_view name) {
  const size_t slash = name.find('/');
  const std::string folded = fold_file_name(name.substr(0, slash));
  for (const Entry& entry : list_or_none(tree, folder)) {
    if (fold_file_name(entry.name) != folded) continue;
    const std::string path = join_path(folder, entry.name);
    return slash == std::string_view::npos ? path : path_in_any_case(tree, path, name.substr(slash + 1));
  }
  return std::nullopt;
}

}  // namespace scrutineer::io
