#include "core/path.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer {

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!path.empty() && !name.empty() && path.back() != '/') path += '/';
  return path.append(name);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view parent_path(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {};
  const bool is_root = slash == 0 || (slash == 2 && path[1] == ':');
  return path.substr(0, is_root ? slash + 1 : slash);
}

std::string_view file_stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string_view written_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : name.substr(dot + 1);
}

std::string file_extension(std::string_view path) { return lower(written_extension(path)); }

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (folder.empty() || folder.back() == '/' ||
                                      path.size() == folder.size() || path[folder.size()] == '/');
}

std::string relative_path(std::string_view path, std::string_view folder) {
  std::string climb;
  while (!is_within(path, folder)) {
    if (parent_path(folder) == folder || parent_path(folder).empty())
      return std::string(path);  // Another drive.
    folder = parent_path(folder);
    climb = join_path(climb, "..");
  }
  path.remove_prefix(folder.size());
  if (path.starts_with('/')) path.remove_prefix(1);
  return climb.empty() && path.empty() ? "." : join_path(climb, path);
}

std::optional<std::string> confined_path(std::string_view path) {
  std::string forward(path);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  if (forward.starts_with('/') || (forward.size() > 1 && forward[1] == ':')) return std::nullopt;
  std::string result;
  for (const std::string_view part : split(forward, '/')) {
    if (part == "..") {
      if (result.empty()) return std::nullopt;
      result.resize(result.find('/') == std::string::npos ? 0 : result.rfind('/'));
    } else if (!part.empty() && part != ".") {
      result.append(result.empty() ? "" : "/").append(part);
    }
  }
  return result;
}

bool matches_any(std::string_view path, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string folded_path = fold_file_name(path);
    const std::string folded_pattern = fold_file_name(pattern);
    return like(folded_path, folded_pattern) || like(folded_path, join_path(folded_pattern, "*"));
  });
}

bool is_portable_name(std::string_view name) {
  constexpr size_t longest = 240;  // Leaves room for the ending of a draft.
  const std::string stem = lower(trim_right(name.substr(0, name.find('.'))));
  const bool is_device = stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
                         (stem.size() == 4 && (like(stem, "com#") || like(stem, "lpt#")));
  return !name.empty() && name.size() <= longest && !is_device && !name.ends_with('.') &&
         !name.ends_with(' ') && name.find_first_of("/\\:*?\"<>|") == std::string_view::npos &&
         std::ranges::none_of(name, [](unsigned char c) { return c < ' '; }) &&
         find_invalid_utf8(name) == std::string_view::npos;
}

}  // namespace scrutineer
