#include "workspace/editor/remembering_tree.hpp"

#include <algorithm>
#include <optional>

#include "io/remembered.hpp"

namespace scrutineer::workspace {
namespace {

bool is_same(const io::Entry& a, const io::Entry& b) { return a.name == b.name && a.kind == b.kind; }

}  // namespace

struct RememberingTree::File {
  io::FileStamp stamp{};
  std::optional<ReadError> problem;
  uint64_t size = 0;
  /// The longest read from the start: all of a text, and the header of an image.
  std::string head;
  io::RememberingSource::Readings readings;
};

/// Opens the real file only for bytes that are not remembered, and holds no handle beyond its own life.
class RememberingTree::OpenFile : public io::RememberingSource {
 public:
  OpenFile(const io::Tree& disk, std::string path, std::shared_ptr<File> file)
      : disk_(disk), path_(std::move(path)), file_(std::move(file)) {}

  uint64_t size() const override { return file_->size; }
  Readings& readings() override { return file_->readings; }

  void read(uint64_t offset, std::span<char> into) override {
    std::string& head = file_->head;
    if (offset <= head.size() && into.size() <= head.size() - offset) {
      head.copy(into.data(), into.size(), offset);
      return;
    }
    if (!real_) real_ = disk_.open(path_);
    real_->read(offset, into);
    if (offset == 0) head.assign(into.data(), into.size());
  }

 private:
  const io::Tree& disk_;
  std::string path_;
  std::shared_ptr<File> file_;
  std::unique_ptr<io::Source> real_;
};

const RememberingTree::Listing& RememberingTree::look_into(const std::string& folder) const {
  if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
  try {
    return listings_.emplace(folder, disk_->list(folder)).first->second;
  } catch (const ReadError& error) {
    return listings_.emplace(folder, error).first->second;
  }
}

std::shared_ptr<RememberingTree::File> RememberingTree::look_at(const std::string& path) const {
  auto file = std::make_shared<File>();
  // Before any read, so that a write in between counts as a change.
  file->stamp = machine_.stamp_of(path);
  try {
    file->size = disk_->open(path)->size();
  } catch (const ReadError& error) {
    file->problem = error;
  }
  return file;
}

std::vector<io::Entry> RememberingTree::list(const std::string& folder) const {
  const Listing& listing = look_into(folder);
  if (const auto* error = std::get_if<ReadError>(&listing)) throw ReadError(*error);
  return std::get<0>(listing);
}

std::unique_ptr<io::Source> RememberingTree::open(const std::string& path) const {
  std::shared_ptr<File>& file = files_[path];
  if (!file) file = look_at(path);
  if (file->problem) throw ReadError(*file->problem);
  return std::make_unique<OpenFile>(*disk_, path, file);
}

io::Entry RememberingTree::follow(const std::string& link) const {
  const auto known = ends_.find(link);
  return known != ends_.end() ? known->second : ends_[link] = disk_->follow(link);
}

bool RememberingTree::forget_changed(const RememberingTree& now) {
  // Files first, so that one which is removed meanwhile is never left in a listing as unreadable.
  size_t forgotten = std::erase_if(files_, [this](const auto& known) {
    const auto& [path, file] = known;
    // An exporter may have held it locked.
    return machine_.stamp_of(path) != file->stamp || (file->problem && !look_at(path)->problem);
  });
  forgotten += std::erase_if(listings_, [&](const auto& known) {
    const Listing& listed = now.look_into(known.first);
    return listed.index() != known.second.index() ||
           (listed.index() == 0 &&
            !std::ranges::equal(std::get<0>(listed), std::get<0>(known.second), is_same));
  });
  // What lies in a folder that was listed cannot come or go unseen, but a link can be turned elsewhere.
  forgotten += std::erase_if(ends_, [&](const auto& known) {
    const bool is_plain_file = known.second.name == known.first && files_.contains(known.first);
    return (forgotten > 0 || !is_plain_file) && !is_same(disk_->follow(known.first), known.second);
  });
  return forgotten > 0;
}

}  // namespace scrutineer::workspace
