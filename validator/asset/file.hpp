#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "asset/image.hpp"
#include "core/errors.hpp"
#include "core/name_map.hpp"
#include "io/tree.hpp"

namespace scrutineer::model {

/// Why something cannot be known, as reports put it: "not checked: <cause>". Null for no cause.
using Cause = const char*;

// Arrays, so that each has one address in the whole program: causes are compared as pointers.
namespace causes {
inline constexpr char left_out[] = "files left out (--partial)";
inline constexpr char model_left_out[] = "no model (--partial)";
inline constexpr char animations_left_out[] = "no animations (--partial)";
inline constexpr char sounds_left_out[] = "no sounds (--partial)";
inline constexpr char launcher_left_out[] = "no launcher files (--partial)";
inline constexpr char missing[] = "a missing file";
inline constexpr char damaged[] = "a damaged file";
inline constexpr char lfs_pointer[] = "Git LFS pointers";
inline constexpr char protected_model[] = "a protected model";
inline constexpr char wrong_key[] = "data.acd packed under another name";
inline constexpr char patch_include[] = "Shaders Patch includes or scripts not at hand";
}  // namespace causes

/// The cause for a file that a partial check lacks, which says what kind of file it is.
Cause left_out_cause(std::string_view path);

/// Something that is there, is not there, or cannot be known.
template <typename T>
struct Loaded {
  const T* value = nullptr;
  Cause cause = nullptr;
};

/// What could be loaded of a collection, and why that may not be all.
template <typename T>
struct Listing {
  std::vector<const T*> items;
  Cause incomplete = nullptr;

  void add(const Loaded<T>& loaded) {
    if (loaded.value != nullptr) items.push_back(loaded.value);
    if (incomplete == nullptr) incomplete = loaded.cause;
  }
};

/// A file inside another, which has been unpacked into memory that outlives it.
struct PackedEntry {
  std::string_view name;
  uint64_t size = 0;
  std::string_view bytes;  ///< Empty where `size` is past the limit for a text file.
};

/// One file of a target, loose or packed. It reads itself once, on demand, and keeps what went wrong.
class File {
 public:
  File(const io::Tree& tree, std::string tree_path, std::string path_in_target, bool is_untracked = false);
  File(const File& archive, const PackedEntry& entry);

  /// From the car's folder, as spelt on disk. An entry of data.acd is "data/NAME".
  const std::string& path() const { return path_; }
  std::string_view name() const {
    return packed() ? entry_.name : std::string_view(path_).substr(name_start_);
  }
  /// By fold_file_name().
  std::string_view folded_path() const { return folded_path_; }
  bool packed() const { return archive_ != nullptr; }
  bool in_data() const { return in_data_; }
  uint64_t size() const;

  Location location() const;
  /// `part` is a view into text().
  Location location(std::string_view part, int line = 0) const;

  /// Empty when the file cannot be read.
  std::optional<std::string_view> text() const;
  const formats::Image* image() const;

  /// Runs a reader over the bytes. Empty when they are damaged or an LFS pointer.
  template <typename Read>
  auto read(Read reader) const -> std::optional<decltype(reader(std::declval<io::Source&>()))> {
    try {
      if (const std::unique_ptr<io::Source> source = open()) return reader(*source);
    } catch (const ReadError& error) {
      fail(error);
    }
    return std::nullopt;
  }

  /// Runs a parser over the text. Gives an empty result when the text cannot be read or parsed.
  template <typename Parse>
  auto parse(Parse parser) const -> decltype(parser(std::string_view())) {
    try {
      if (const std::optional<std::string_view> whole = text()) return parser(*whole);
    } catch (const ReadError& error) {
      fail(error);
    }
    return {};
  }

  void fail(const ReadError& error) const { problem_ = error; }
  /// These two know only of reads so far.
  const std::optional<ReadError>& problem() const { return problem_; }
  Cause cause() const;
  bool is_lfs_pointer() const;

  /// Git neither tracks nor ignores it.
  const bool untracked = false;

 private:
  std::unique_ptr<io::Source> open() const;

  const io::Tree& tree_;
  std::string tree_path_;
  std::string path_;
  std::string folded_path_;
  size_t name_start_ = 0;
  bool in_data_ = true;
  const File* archive_ = nullptr;
  PackedEntry entry_;
  mutable std::optional<ReadError> problem_;
  mutable std::optional<uint64_t> size_;
  mutable bool lfs_pointer_ = false;
  mutable std::optional<std::string> text_;
  mutable std::optional<formats::Image> image_;
  /// The offset of each line feed, once a line had to be counted.
  mutable std::optional<std::vector<uint32_t>> line_ends_;
};

/// Files under names that match as they do on Windows. The first of a name wins.
class FileIndex {
 public:
  /// `name` is the file's path, or the end of it.
  void add(std::string_view name, const File& file);
  const File* find(std::string_view name) const;
  const std::vector<const File*>& all() const { return files_; }

 private:
  std::vector<const File*> files_;
  NameMap<const File*> by_name_;
};

}  // namespace scrutineer::model
