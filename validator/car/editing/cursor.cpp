#include "car/editing/cursor.hpp"

#include <algorithm>

#include "car/conventions.hpp"
#include "car/facts/types.hpp"
#include "car/kind.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/language/as_written.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::editing {
namespace {

using model::Script;

const csp::Config* config_with(const model::Car& car, const model::File& file) {
  const auto& configs = car.csp->configs;
  const auto found = std::ranges::find_if(configs, [&](const csp::Config& config) {
    return std::ranges::count(config.expansion.files, &file) > 0;
  });
  return found == configs.end() ? nullptr : &*found;
}

const schema::FileSchema* schema_of(const model::File& file, const schema::Schemas& schemas) {
  const schema::FileSchema* by_path = schemas.file_by_name.match(lower(file.path()));
  return by_path != nullptr || !file.in_data() ? by_path : schemas.file_by_name.match(lower(file.name()));
}

size_t comment_in(std::string_view line, bool is_patch) {
  const size_t slashes = is_patch ? line.find("//") : npos;
  return std::min(line.find(';'),
                  slashes != npos && slashes > 0 && line[slashes - 1] == ':' ? npos : slashes);
}

}  // namespace

const schema::Schemas& schemas_of(const engine::RuleSet& rules) {
  return static_cast<const asset::CarConventions*>(rules.conventions(asset::car_kind().target))->schemas;
}

const model::File* file_at(const model::Car& car, const std::string& path) {
  const auto& files = car.folder->files.all();
  const std::string folded = fold_file_name(path);
  const auto found = std::ranges::find_if(
      files, [&](const model::File* file) { return fold_file_name(file->location().path) == folded; });
  return found != files.end() && (*found)->text() ? *found : nullptr;
}

std::string_view prefix_of_header(std::string_view header) {
  const size_t colon = header.find(':');
  return colon == npos ? "" : trim(header.substr(0, colon));
}

std::vector<std::string_view> names_in_header(std::string_view header) {
  std::vector<std::string_view> names;
  for (const std::string_view item : csp::written_items(header.substr(header.find(':') + 1)))
    std::ranges::copy(split_words(item), std::back_inserter(names));
  return names;
}

Cursor::Cursor(OpenCar& in_car, const Script& in_script, std::string_view whole, size_t offset)
    : opened(in_car),
      car(in_car.car()),
      script(in_script),
      text(whole),
      point(whole.data() + std::min(offset, whole.size())) {
  opened.ledger.begin_rule();
  read_line();
}

std::optional<Cursor> Cursor::at(OpenCar& opened, const std::string& path, size_t offset) {
  const model::Car& car = opened.car();
  const model::File* file = file_at(car, path);
  if (file == nullptr) return std::nullopt;
  const csp::Config* config = config_with(car, *file);
  const schema::FileSchema* schema =
      schema_of(config != nullptr ? *config->file : *file, schemas_of(*opened.ledger.policy.rules()));
  const bool is_ini = file_extension(path) == "ini";
  const bool is_patch = config != nullptr || (is_ini && is_within(lower(file->path()), "extension"));
  if (!is_patch && !(is_ini && (file->in_data() || schema != nullptr))) return std::nullopt;
  const Script* script = car.script(*file, is_patch ? Script::Dialect::patch : Script::Dialect::game);
  if (script == nullptr) return std::nullopt;
  Cursor cursor(opened, *script, file->text().value_or(""), offset);
  cursor.config = config;
  if (schema != nullptr) {
    cursor.schemas = {schema};
    for (const schema::FileSchema* addition : schema->additions) {
      if (like(lower(file->name()), file_name(addition->pattern))) cursor.schemas.push_back(addition);
    }
  }
  return cursor;
}

void Cursor::read_line() {
  const size_t offset = point - text.data();
  size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  if (start == 0 && text.starts_with(utf8_bom)) start = std::min(offset, utf8_bom.size());
  std::string_view line = text.substr(start, text.find_first_of("\r\n", offset) - start);
  line = line.substr(0, comment_in(line, is_patch()));
  const char* const end = line.data() + line.size();

  for (const model::Section& above : script.sections) {
    if (above.line->text.data() <= point && above.plain_header) section = &above;
  }
  for (const model::Key& candidate : script.keys()) {
    const std::string_view value = candidate.value();
    if (candidate.name().data() <= end && value.data() + value.size() >= line.data()) key = &candidate;
  }
  if (point > end) return;
  const size_t equals = line.find('=');
  const size_t open = line.find('[');
  if (key != nullptr && key->line->text.data() + key->line->text.size() < line.data()) {
    in = In::value;  // It goes on from a line above.
    field = line;
  } else if (open < equals) {
    const size_t close = line.find(']', open);
    is_closed = close != npos;
    field = line.substr(open + 1, is_closed ? close - open - 1 : npos);
    if (point >= field.data() && point <= field.data() + field.size()) in = In::header;
  } else {
    is_closed = equals != npos;
    in = is_closed && point > line.data() + equals ? In::value : In::name;
    field = in == In::value ? line.substr(equals + 1) : line.substr(0, equals);
  }
}

const schema::Binding& Cursor::binding() const { return facts::binding_of(opened.ledger.context); }

Stretch Cursor::stretch_of(std::string_view part) const {
  const auto begin = static_cast<size_t>(part.data() - text.data());
  return {begin, begin + part.size()};
}

std::string_view Cursor::piece(std::string_view separators) const {
  const auto is_wrapping = [this](char c) { return is_blank(c) || (is_patch() && (c == '"' || c == '\'')); };
  const char* const field_end = field.data() + field.size();
  const char* begin = point;
  const char* end = point;
  while (begin > field.data() && separators.find(begin[-1]) == npos) --begin;
  while (end < field_end && separators.find(*end) == npos) ++end;
  while (begin < point && is_wrapping(*begin)) ++begin;
  while (end > point && (is_wrapping(end[-1]) || end[-1] == '\\')) --end;
  return {begin, end};
}

std::vector<const schema::SectionSchema*> Cursor::section_schemas() const {
  std::vector<const schema::SectionSchema*> found;
  for (const schema::FileSchema* file : schemas) {
    const auto* described = section == nullptr ? nullptr : file->section_by_name.match(section->name());
    if (described != nullptr) found.push_back(described);
  }
  return found;
}

const schema::KeySchema* Cursor::row() const {
  for (const schema::SectionSchema* described : section_schemas()) {
    if (const auto* found = key == nullptr ? nullptr : described->keys.match(key->name())) return found;
  }
  return nullptr;
}

const expr::List* Cursor::referable() const {
  const schema::KeySchema* described = row();
  if (described == nullptr || !described->unresolved) return nullptr;
  const schema::SchemaCheck& check = schemas_of(*opened.ledger.policy.rules()).checks[described->reference];
  const expr::Value list = expr::evaluate(*check.among, opened.ledger.context);
  return expr::is<const expr::List*>(list) ? expr::as<const expr::List*>(list) : nullptr;
}

std::optional<std::string> Cursor::referred_name() const {
  const schema::KeySchema& described = *row();
  if (!described.as) return std::string(key->value());
  expr::Context& context = opened.ledger.context;
  context.variables[engine::subject_slot] = {expr::object(key->section)};
  context.variables[schema::value_slot] = {expr::object(key)};
  if (described.items) {
    const expr::Value list = expr::evaluate(*described.items, context);
    const bool has_first = expr::is_present(list) && expr::Items(list).size() > 0;
    if (!has_first && described.items->type.item() != expr::number_type) return std::nullopt;
    context.variables[described.item_slot] = {has_first ? expr::Items(list)[0] : expr::Value(0.0)};
  }
  const expr::Value name = expr::evaluate(*described.as, context);
  if (!expr::is<std::string_view>(name)) return std::nullopt;
  return std::string(expr::as<std::string_view>(name));
}

std::vector<Cursor::Naming> Cursor::namings() const {
  if (section == nullptr || !is_patch()) return {};
  std::vector<std::string_view> names = names_in_header(section->name());
  names.push_back(prefix_of_header(section->name()));
  std::vector<const csp::Standard*> standards;
  for (size_t i = 0; config != nullptr && i < config->expansion.sections.size(); ++i) {
    // What a template of the car's own makes of this section.
    const csp::Section& made = config->expansion.sections[i];
    const std::string_view header = made.origin.statement == nullptr ? "" : made.origin.statement->header;
    if (trim(header).data() != section->name().data()) continue;
    names.emplace_back(made.name);
    std::ranges::copy(made.standards, std::back_inserter(standards));
  }
  for (const std::string_view name : names) {
    standards.push_back(csp::find_standard("template", name));
    standards.push_back(csp::find_standard("file", fold_file_name(name)));
  }
  std::erase(standards, nullptr);

  std::vector<Naming> found;
  for (const csp::Standard* standard : standards) {
    for (const auto& parameter : standard->parameters) found.push_back({parameter.name, parameter.names});
  }
  for (const csp::Conventions::Naming& naming : car.csp->conventions.namings) {
    const auto is_its = [&](std::string_view name) { return csp::is_like_any(name, naming.sections); };
    if (std::ranges::none_of(names, is_its)) continue;
    for (const std::string& pattern : naming.keys) found.push_back({pattern, naming.noun});
  }
  return found;
}

std::string_view Cursor::noun() const {
  if (key == nullptr) return "";
  // CSP numbers a key that ends in dots.
  const std::string name = replace_all(key->name(), "...", "0");
  for (const Naming& naming : namings()) {
    if (like(name, naming.key)) return naming.noun;
  }
  return "";
}

}  // namespace scrutineer::editing
