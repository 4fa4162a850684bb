#include <algorithm>
#include <set>

#include "car/editing/answers.hpp"
#include "car/editing/cursor.hpp"
#include "car/editing/row_text.hpp"
#include "car/facts/types.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"

namespace scrutineer::editing {
namespace {

using Kind = Suggestion::Kind;
using schema::KeySchema;

/// The suggestions for one place, each label once.
class Completions {
 public:
  Completions(const Cursor& at, std::string_view replaced) : cursor(at), result{at.stretch_of(replaced)} {}

  void add(Kind kind, std::string_view label, std::string detail = "") {
    constexpr size_t most = 10'000;
    if (label.empty() || labels_.size() == most || !labels_.emplace(label).second) return;
    const char* ending = kind == Kind::section ? "]"
                         : kind != Kind::key   ? ""
                         : cursor.is_patch()   ? " = "
                                               : "=";
    result.items.push_back({kind, std::string(label), cursor.is_closed ? "" : ending, std::move(detail)});
  }

  const Cursor& cursor;
  Suggestions result;

 private:
  std::set<std::string, std::less<>> labels_;
};

bool is_plain(std::string_view pattern) { return !has_wildcard(pattern); }

/// The first name of a pattern that is not taken, counting up a `#`. Empty when there is none.
template <typename IsTaken>
std::string free_name(std::string_view pattern, int first, IsTaken is_taken) {
  if (pattern.find_first_of("*?") != npos) return "";
  for (int number = first;; ++number) {
    std::string name = replace_all(pattern, "#", std::to_string(number));
    if (!is_taken(name)) return name;
    if (is_plain(pattern)) return "";
  }
}

bool is_read(const std::pair<std::string, const KeySchema*>& row) {
  return row.second->type != KeySchema::Type::unread;
}

void offer_sections(Completions& completions) {
  const Cursor& cursor = completions.cursor;
  const auto is_taken = [&](const std::string& name) {
    const model::Section* found = cursor.script.find(name);
    return found != nullptr && !(cursor.is_closed && found == cursor.section);
  };
  for (const schema::FileSchema* file : cursor.schemas) {
    for (const schema::SectionSchema& section : file->sections) {
      if (section.rows.empty() || std::ranges::any_of(section.rows, is_read))
        completions.add(Kind::section, free_name(section.pattern, section.first, is_taken));
    }
  }
}

std::string free_key(const Cursor& cursor, std::string_view pattern) {
  return free_name(pattern, 0, [&](const std::string& name) {
    const model::Key* found = cursor.section->find(name);
    return found != nullptr && found != cursor.key;
  });
}

void offer_keys(Completions& completions) {
  for (const schema::SectionSchema* section : completions.cursor.section_schemas()) {
    for (const auto& named : section->rows) {
      const KeySchema& row = *named.second;
      if (!is_read(named)) continue;
      completions.add(Kind::key, free_key(completions.cursor, named.first),
                      row.unit.empty()
                          ? std::string(row.means)
                          : formatted("{}{}({})", row.means, row.means.empty() ? "" : " ", row.unit));
    }
  }
}

/// Each name of the list that the key could come to ask for. `asked` is what the row makes of `value` now.
std::vector<std::string_view> fitting_names(const expr::List& list, std::string_view asked,
                                            std::string_view value) {
  std::vector<std::string_view> best;
  // An empty value fits anywhere in what is asked; the right place is the one that most names agree with.
  for (size_t at = asked.rfind(value); at != npos; at = at == 0 ? npos : asked.rfind(value, at - 1)) {
    const std::string_view before = asked.substr(0, at);
    const std::string_view after = asked.substr(at + value.size());
    std::vector<std::string_view> names;
    for (const expr::Value& item : list.items) {
      const std::string_view name = expr::name_of(item);
      if (name.size() > before.size() + after.size() && equals_ignoring_case(name.substr(0, at), before) &&
          equals_ignoring_case(name.substr(name.size() - after.size()), after))
        names.push_back(name.substr(at, name.size() - before.size() - after.size()));
    }
    if (names.size() > best.size()) best = std::move(names);
  }
  return best;
}

void offer_values(Completions& completions) {
  constexpr size_t longest_name = 256;
  const Cursor& cursor = completions.cursor;
  const KeySchema* row = cursor.row();
  if (row == nullptr) return;
  for (const std::string& choice : row->one_of) {
    if (is_plain(choice)) completions.add(Kind::choice, choice);
  }
  const expr::List* list = cursor.referable();
  const std::optional<std::string> asked = list == nullptr ? std::nullopt : cursor.referred_name();
  if (!asked || asked->size() > longest_name) return;
  const bool of_files = !list->items.empty() && expr::is<expr::Object>(list->items.front()) &&
                        expr::as<expr::Object>(list->items.front()).type->folds_case;
  for (std::string_view name : fitting_names(*list, *asked, cursor.key->value())) {
    // A data file goes by its name alone.
    const model::File* data = of_files && !row->as ? cursor.car.data.find(name) : nullptr;
    if (row->type == KeySchema::Type::table && data != nullptr && file_extension(name) == "ini") continue;
    completions.add(of_files ? Kind::file : Kind::name, name);
  }
}

void offer_model_names(Completions& completions, std::string_view noun) {
  const Cursor& cursor = completions.cursor;
  std::vector<const model::Scene*> scenes = facts::lods(cursor.car).items;
  std::ranges::copy(cursor.binding().inserted_models.items, std::back_inserter(scenes));
  const bool takes_nulls = noun == "node" || noun == "mesh-or-node" || noun == "hidden";
  for (const model::Scene* scene : scenes) {
    for (const model::Node& node : scene->nodes) {
      if (node.parent != nullptr && (takes_nulls || (noun.starts_with("mesh") && node.mesh != nullptr)))
        completions.add(Kind::name, node.name(), std::string(node.kind()));
    }
    for (const formats::Kn5Material& material : scene->read.materials) {
      if (noun == "material") completions.add(Kind::name, material.name, material.shader);
      if (noun.ends_with("shader")) completions.add(Kind::name, material.shader);
    }
    for (const formats::Kn5Texture& texture : scene->read.textures) {
      if (noun == "texture") completions.add(Kind::name, texture.name);
    }
  }
}

/// By their paths from the file that is being edited, or else from the car's folder.
void offer_files(Completions& completions, std::string_view extensions) {
  const model::File& edited = completions.cursor.script.file;
  const std::string_view folder = parent_path(edited.path());
  const std::vector<std::string_view> wanted = split_words(extensions);
  for (const model::File* file : completions.cursor.car.folder->files.all()) {
    const bool is_near = is_within(file->path(), folder);
    const bool is_private = file->in_data() || is_within(lower(file->path()), "skins");
    if (file != &edited && (is_near || !is_private) &&
        std::ranges::count(wanted, file_extension(file->path())) > 0)
      completions.add(Kind::file, is_near ? relative_path(file->path(), folder) : file->path());
  }
}

void offer_includes(Completions& completions) {
  offer_files(completions, "ini");
  for (const std::string_view path : csp::standard_names("file")) {
    if (file_extension(path) == "ini") completions.add(Kind::file, path, "comes with CSP");
  }
}

void offer_templates(Completions& completions, Kind kind, bool are_mixins) {
  if (const csp::Config* config = completions.cursor.config) {
    for (const std::string& name : are_mixins ? config->expansion.mixins : config->expansion.templates) {
      if (!name.starts_with('_')) completions.add(kind, name, are_mixins ? "mixin" : "template");
    }
  }
  for (const csp::Standard& row : csp::catalogue()) {
    if (row.kind == (are_mixins ? "mixin" : "template") && !row.name.starts_with('_'))
      completions.add(kind, row.name, "needs [INCLUDE: " + std::string(row.file) + "]");
  }
}

void offer_patch_sections(Completions& completions) {
  const std::string_view prefix = prefix_of_header(completions.cursor.field);
  if (prefix == "INCLUDE") return offer_includes(completions);
  if (prefix == "USE") return offer_files(completions, "lua");
  if (prefix.empty()) {
    for (const csp::Conventions::Naming& naming : completions.cursor.car.csp->conventions.namings) {
      for (const std::string& pattern : naming.sections) {
        const std::string stem = pattern.substr(0, pattern.find('*'));
        if (upper(stem) != stem || !is_plain(stem)) continue;  // A template.
        if (!stem.ends_with('_')) completions.add(Kind::section, stem);
        if (stem != pattern) completions.add(Kind::section, stem + (stem.ends_with('_') ? "..." : "_..."));
      }
    }
    for (const char* word : {"INCLUDE: ", "TEMPLATE: ", "MIXIN: "}) completions.add(Kind::choice, word);
    offer_sections(completions);
  }
  offer_templates(completions, Kind::section, prefix == "MIXIN");
}

void offer_patch_values(Completions& completions, std::string_view noun) {
  const model::Car& car = completions.cursor.car;
  offer_model_names(completions, noun);
  for (const model::Skin& skin : car.skins()) {
    if (noun == "skin") completions.add(Kind::name, skin.name);
  }
  for (const std::string& input : car.csp->conventions.inputs) {
    if (noun.ends_with("input") && noun != "new-input" && is_plain(input))
      completions.add(Kind::choice, input, "input");
  }
  for (const model::Scene* lod : facts::lods(car).items) {
    if (noun == "car-model") completions.add(Kind::file, lod->file.name());
  }
  if (noun == "model-file") offer_files(completions, "kn5");
  if (noun == "script-file") offer_files(completions, "lua");
  if (noun == "image-file") offer_files(completions, "dds png jpg jpeg bmp gif");
  if (noun != "animation-file") return;
  for (const model::Clip* clip : car.clips().items) completions.add(Kind::file, clip->file->name());
  offer_files(completions, "ksanim");
}

Suggestions suggest_in_patch(const Cursor& cursor) {
  // A filter such as `{ material:paint & !door }` has names after its operators.
  const std::string_view word = cursor.piece(cursor.in == Cursor::In::value ? ",:{}()&|^!" : ",:");
  Completions completions(cursor, word);
  if (cursor.in == Cursor::In::header) {
    offer_patch_sections(completions);
  } else if (cursor.in == Cursor::In::name) {
    for (const auto& [key, noun] : cursor.namings())
      completions.add(Kind::key, free_key(cursor, key), replace_all(noun, "-", " "));
    offer_keys(completions);
  } else if (cursor.key != nullptr &&
             (cursor.key->name() == "@" || cursor.key->name().starts_with("@MIXIN"))) {
    offer_templates(completions, Kind::name, true);
  } else if (cursor.key != nullptr && cursor.key->name() == "INCLUDE") {
    offer_includes(completions);
  } else {
    const std::string_view before(cursor.field.data(), word.data());
    std::string_view noun = cursor.noun();
    for (const std::string_view property : {"material", "texture", "shader", "parent"}) {
      if (before.ends_with(std::string(property) + ":")) noun = property == "parent" ? "node" : property;
    }
    offer_patch_values(completions, noun);
    offer_values(completions);
  }
  return std::move(completions.result);
}

}  // namespace

Suggestions suggest(OpenCar& opened, const std::string& path, size_t offset) {
  const std::optional<Cursor> cursor = Cursor::at(opened, path, offset);
  if (!cursor || cursor->in == Cursor::In::comment) return {};
  if (cursor->is_patch()) return suggest_in_patch(*cursor);
  Completions completions(*cursor, cursor->piece());
  if (cursor->in == Cursor::In::header) offer_sections(completions);
  if (cursor->in == Cursor::In::name) offer_keys(completions);
  if (cursor->in == Cursor::In::value) offer_values(completions);
  return std::move(completions.result);
}

}  // namespace scrutineer::editing
