#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/tree.hpp"

// What Git prints, taken apart. Every view is into the text that was given.
namespace scrutineer::workspace {

struct ListedFile {
  std::string_view path;
  io::Entry::Kind kind = io::Entry::Kind::file;
  std::string_view id;
  /// Git looks at the disk for it, and so would know of a change.
  bool is_watched = false;
};

/// From `git ls-files --stage -v -z`, without the files of an unresolved merge.
std::vector<ListedFile> files_in_index(std::string_view output);

/// From `git ls-tree -r -z`.
std::vector<ListedFile> files_in_commit(std::string_view output);

/// From the line before an object in `git cat-file --batch`. Empty when Git lacks the object.
std::optional<size_t> object_size(std::string_view header);

/// The 64 hexadecimal digits by which a Git LFS pointer names its content.
std::optional<std::string_view> lfs_object_id(std::string_view pointer);

}  // namespace scrutineer::workspace
