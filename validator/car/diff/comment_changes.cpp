#include "car/diff/comment_changes.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"

namespace scrutineer::views {
namespace {

/// A file, the section and key that a comment is about, and the rules that it names.
using Comment = std::array<std::string, 3>;

void add_comments(const model::File& file, std::set<Comment>& comments) {
  constexpr std::string_view marker = "scrutineer: ignore ";
  const std::string_view text = file.text().value_or("");
  if (text.find(marker) == npos) return;
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string_view section;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trim(lines[index]);
    if (line.starts_with('[')) section = line.substr(0, line.find(']') + 1);
    const size_t at = line.find(marker, std::min(line.find(';'), line.size()));
    if (at == npos) continue;
    const std::string_view about =
        line.starts_with(';') && index + 1 < lines.size() ? lines[index + 1] : line;
    const std::string_view name = trim(about.substr(0, about.find_first_of("=;")));
    const std::string place = formatted("{} {}", name.starts_with('[') ? "" : section, name);
    comments.insert({file.path(), std::string(trim(place)), std::string(line.substr(at + marker.size()))});
  }
}

std::set<Comment> comments_of(const model::CarFolder* car) {
  std::set<Comment> comments;
  if (car == nullptr) return comments;
  for (const model::FileIndex* index : {&car->files, &car->packed_data}) {
    for (const model::File* file : index->all()) {
      const std::string kind = file_extension(file->name());
      if (kind == "ini" || kind == "lut" || kind == "rto" || kind == "lua") add_comments(*file, comments);
    }
  }
  return comments;
}

}  // namespace

std::vector<PartChange> changed_ignore_comments(const model::CarFolder* before,
                                                const model::CarFolder& after) {
  const std::set<Comment> old_comments = comments_of(before);
  const std::set<Comment> new_comments = comments_of(&after);
  std::vector<PartChange> changes;
  const auto add = [&](const std::set<Comment>& side, const std::set<Comment>& other, const char* change) {
    for (const Comment& comment : side) {
      if (!other.contains(comment))
        changes.push_back({comment[0], comment[1], change, "ignore " + comment[2]});
    }
  };
  add(new_comments, old_comments, "added");
  add(old_comments, new_comments, "removed");
  return changes;
}

}  // namespace scrutineer::views
