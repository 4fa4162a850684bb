#include "asset/file.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "io/lfs.hpp"

namespace scrutineer::model {

Cause left_out_cause(std::string_view path) {
  const std::string folded = fold_file_name(path);
  if (folded.ends_with(".kn5")) return causes::model_left_out;
  if (folded.starts_with("animations/")) return causes::animations_left_out;
  if (folded.starts_with("sfx/")) return causes::sounds_left_out;
  return folded.starts_with("ui/") ? causes::launcher_left_out : causes::left_out;
}

File::File(const io::Tree& tree, std::string tree_path, std::string path_in_target, bool is_untracked)
    : untracked(is_untracked),
      tree_(tree),
      tree_path_(std::move(tree_path)),
      path_(std::move(path_in_target)),
      folded_path_(fold_file_name(path_)),
      name_start_(path_.size() - file_name(path_).size()),
      in_data_(equals_ignoring_case(parent_path(path_), "data")) {}

File::File(const File& archive, const PackedEntry& entry)
    : tree_(archive.tree_),
      path_(join_path("data", entry.name)),
      folded_path_(fold_file_name(path_)),
      archive_(&archive),
      entry_(entry),
      size_(entry.size) {}

uint64_t File::size() const {
  if (!size_) read([](io::Source& source) { return source.size(); });
  return size_.value_or(0);
}

Location File::location() const {
  if (!packed()) return tree_.locate(tree_path_);
  Location location = archive_->location();
  location.inner = join_path(location.inner, entry_.name);
  return location;
}

Location File::location(std::string_view part, int line) const {
  const std::optional<std::string_view> whole = text();
  if (line == 0 && whole) {
    if (!line_ends_) {
      line_ends_.emplace();
      for (size_t at = whole->find('\n'); at != std::string_view::npos; at = whole->find('\n', at + 1))
        line_ends_->push_back(static_cast<uint32_t>(at));
    }
    const auto offset = static_cast<uint32_t>(part.data() - whole->data());
    line = 1 + static_cast<int>(std::ranges::lower_bound(*line_ends_, offset) - line_ends_->begin());
  }
  return locate_text(location(), whole.value_or(part), part, line);
}

std::unique_ptr<io::Source> File::open() const {
  if (cause() != nullptr) return nullptr;
  if (packed()) {
    io::check_text_size(entry_.size);
    return std::make_unique<io::MemorySource>(entry_.bytes);
  }
  std::unique_ptr<io::Source> source = tree_.open(tree_path_);
  if (!size_) lfs_pointer_ = io::is_lfs_pointer(*source);
  size_ = source->size();
  return lfs_pointer_ ? nullptr : std::move(source);
}

std::optional<std::string_view> File::text() const {
  if (packed() && entry_.size <= limits::text_file_bytes) return entry_.bytes;
  if (!text_) text_ = read(io::read_text);
  return text_;
}

const formats::Image* File::image() const {
  if (!image_) {
    image_ = read([](io::Source& source) {
      return formats::read_image(io::read_head(source, formats::image_header_bytes), source.size());
    });
  }
  return image_ ? &*image_ : nullptr;
}

Cause File::cause() const {
  return lfs_pointer_ ? causes::lfs_pointer : problem_ ? causes::damaged : nullptr;
}

bool File::is_lfs_pointer() const {
  size();
  return lfs_pointer_;
}

void FileIndex::add(std::string_view name, const File& file) {
  files_.push_back(&file);
  by_name_.emplace(file.folded_path().substr(file.path().size() - name.size()),
                   &file);  // Folding keeps the length.
}

const File* FileIndex::find(std::string_view name) const {
  // Rules and schemas spell names as they are folded.
  const File* found = find_or_null(by_name_, name);
  return found != nullptr ? found : find_or_null(by_name_, fold_file_name(name));
}

}  // namespace scrutineer::model
