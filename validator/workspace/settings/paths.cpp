#include "workspace/settings/paths.hpp"

#include <algorithm>

#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::workspace {

std::string anchored(std::string_view folder, std::string_view written) {
  std::string forward = replace_all(written, "\\", "/");
  if (forward.starts_with('/') || (forward.size() > 1 && forward[1] == ':')) return forward;
  std::string path(folder);
  for (const std::string_view part : split(forward, '/')) {
    if (part == "..") {
      path.resize(parent_path(path).size());
    } else if (part != ".") {
      path = join_path(path, part);
    }
  }
  return path;
}

bool can_match(const io::Tree& tree, std::string_view pattern) {
  const size_t wildcard = pattern.find_first_of("*?#");
  std::string_view literal =
      wildcard == std::string_view::npos ? pattern : parent_path(pattern.substr(0, wildcard));
  std::string_view name;
  for (; !literal.empty() && parent_path(literal) != literal; literal = parent_path(literal)) {
    const io::Entry entry = tree.follow(std::string(literal));
    if (entry.name.empty()) {
      name = file_name(literal);
      continue;
    }
    // A pattern can go on inside an archive.
    if (name.empty() || entry.kind != io::Entry::Kind::folder) return true;
    return std::ranges::any_of(io::list_or_none(tree, entry.name), [&](const io::Entry& other) {
      return fold_file_name(other.name) == fold_file_name(name);
    });
  }
  return name.empty();
}

}  // namespace scrutineer::workspace
