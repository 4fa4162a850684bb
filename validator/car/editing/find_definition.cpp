#include <algorithm>

#include "car/editing/answers.hpp"
#include "car/editing/cursor.hpp"
#include "core/path.hpp"
#include "csp/language/as_written.hpp"
#include "csp/language/include_search.hpp"

namespace scrutineer::editing {
namespace {

using model::File;

/// The header in this file that defines a template or mixin, and does not just extend it.
std::optional<Location> template_in(const File& file, std::string_view name) {
  const auto read = [&file](std::string_view text) { return csp::written_lines(file, text); };
  for (const formats::IniLine& line : file.parse(read)) {
    const std::string_view prefix = prefix_of_header(line.name);
    if (line.kind != formats::IniLine::Kind::header || (prefix != "TEMPLATE" && prefix != "MIXIN")) continue;
    for (const std::string_view word : names_in_header(line.name)) {
      if (equals_ignoring_case(word, "EXTENDS")) break;
      if (word == name) return file.location(word);
    }
  }
  return std::nullopt;
}

/// Finds files as a config's includes are found, in the game's folder too where that is known.
class PatchFiles {
 public:
  explicit PatchFiles(const Cursor& cursor)
      : sources_([&car = cursor.car](std::string_view path) { return car.file(path); },
                 cursor.car.folder->game ? std::make_unique<csp::FolderFiles>(*cursor.car.folder->game, "")
                                         : nullptr),
        folders_{std::string(parent_path(cursor.script.file.path())),
                 std::string(cursor.config == nullptr ? "" : parent_path(cursor.config->file->path())),
                 "extension",
                 "animations",
                 "data",
                 ""} {}

  const File* find(std::string_view name) {
    for (const std::string& folder : folders_) {
      if (const File* file = csp::IncludeSearch(sources_).find(name, {.path = folder}).file) return file;
    }
    return nullptr;
  }

 private:
  csp::Sources sources_;
  std::vector<std::string> folders_;
};

std::optional<Location> find_in_patch(const Cursor& cursor) {
  PatchFiles files(cursor);
  const bool is_on_prefix = cursor.in == Cursor::In::header && !prefix_of_header(cursor.field).empty() &&
                            cursor.point <= cursor.field.data() + cursor.field.find(':');
  const std::string_view name =
      is_on_prefix ? trim(cursor.field.substr(cursor.field.find(':') + 1)) : cursor.piece(",:");
  if (const File* file = files.find(name)) return file->location();
  const std::string_view word = cursor.piece(",: ");
  std::vector<const File*> searched{&cursor.script.file};
  if (cursor.config != nullptr)
    std::ranges::copy(cursor.config->expansion.files, std::back_inserter(searched));
  for (const char* kind : {"template", "mixin"}) {
    if (const csp::Standard* standard = csp::find_standard(kind, word))
      searched.push_back(files.find(standard->file));
  }
  std::erase(searched, nullptr);
  for (const File* file : searched) {
    if (std::optional<Location> found = template_in(*file, word)) return found;
  }
  return std::nullopt;
}

std::optional<Location> find_referred(const Cursor& cursor) {
  const expr::List* list = cursor.referable();
  const std::optional<std::string> name = list == nullptr ? std::nullopt : cursor.referred_name();
  if (!name) {
    const File* file = cursor.car.data.find(trim(cursor.key->value()));
    return file == nullptr ? std::nullopt : std::optional(file->location());
  }
  const expr::Value found = expr::find_named(*list, *name, cursor.opened.ledger.context);
  const auto object = expr::maybe<expr::Object>(found);
  if (!object || object->type->locate == nullptr) return std::nullopt;
  Location location = object->type->locate(object->self);
  // An editor cannot show a node.
  return location.node.empty() ? std::optional(std::move(location)) : std::nullopt;
}

}  // namespace

std::optional<Location> find_definition(OpenCar& opened, const std::string& path, size_t offset) {
  const std::optional<Cursor> cursor = Cursor::at(opened, path, offset);
  if (!cursor || cursor->in == Cursor::In::comment) return std::nullopt;
  if (cursor->is_patch()) return cursor->in == Cursor::In::name ? std::nullopt : find_in_patch(*cursor);
  return cursor->key == nullptr ? std::nullopt : find_referred(*cursor);
}

}  // namespace scrutineer::editing
