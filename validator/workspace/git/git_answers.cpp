#include "workspace/git/git_answers.hpp"

#include <charconv>

#include "core/text.hpp"

namespace scrutineer::workspace {
namespace {

struct Record {
  std::vector<std::string_view> words;
  std::string_view path;
};

std::vector<Record> records_in(std::string_view output, size_t word_count) {
  std::vector<Record> records;
  for (const std::string_view text : split(output, '\0')) {
    const size_t tab = text.find('\t');
    if (tab == std::string_view::npos) continue;
    Record record{split_words(text.substr(0, tab)), text.substr(tab + 1)};
    if (record.words.size() == word_count && !record.path.empty()) records.push_back(std::move(record));
  }
  return records;
}

io::Entry::Kind kind_of_mode(std::string_view mode) {
  using Kind = io::Entry::Kind;
  return mode == "120000" ? Kind::link : mode == "160000" ? Kind::folder : Kind::file;
}

}  // namespace

std::vector<ListedFile> files_in_index(std::string_view output) {
  std::vector<ListedFile> files;
  for (const auto& [words, path] : records_in(output, 4)) {  // "TAG MODE ID STAGE".
    if (words[3] == "0") files.push_back({path, kind_of_mode(words[1]), words[2], words[0] == "H"});
  }
  return files;
}

std::vector<ListedFile> files_in_commit(std::string_view output) {
  std::vector<ListedFile> files;
  for (const auto& [words, path] : records_in(output, 3))  // "MODE TYPE ID".
    files.push_back({path, kind_of_mode(words[0]), words[2]});
  return files;
}

std::optional<size_t> object_size(std::string_view header) {
  const std::vector<std::string_view> words = split_words(header);  // "ID blob SIZE", or "ID missing".
  if (words.size() != 3) return std::nullopt;
  size_t size = 0;
  const char* last = words[2].data() + words[2].size();
  const auto [end, error] = std::from_chars(words[2].data(), last, size);
  return error == std::errc() && end == last ? std::optional(size) : std::nullopt;
}

std::optional<std::string_view> lfs_object_id(std::string_view pointer) {
  constexpr std::string_view label = "sha256:";
  for (std::string_view id : split_words(pointer)) {
    if (!id.starts_with(label)) continue;
    id.remove_prefix(label.size());
    if (id.size() == 64 && id.find_first_not_of("0123456789abcdef") == std::string_view::npos) return id;
  }
  return std::nullopt;
}

}  // namespace scrutineer::workspace
