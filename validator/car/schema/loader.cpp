#include <algorithm>
#include <array>

#include "car/model/object_types.hpp"
#include "car/schema/loading.hpp"
#include "car/schema/mismatch.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "engine/loader.hpp"

namespace scrutineer::schema {
namespace {

using engine::choice;
using engine::Compiled;
using engine::ExpressionLoader;
using engine::level_of;

/// Checks the schema's own words in a table that also holds names.
void allow_attributes(const Toml& table, std::initializer_list<std::string_view> allowed) {
  for (const Toml& entry : table.table()) {
    if (!is_name(entry)) table.with({&entry, 1}).allow_only(allowed);
  }
}

class FileLoader {
 public:
  /// `base` is the schema that `file` adds to, or else `file` itself.
  FileLoader(Compiled& compiled, const Schemas& schemas, FileSchema& file, FileSchema& base)
      : compiled_(compiled), schemas_(schemas), file_(file), base_(base) {}

  void load(const Toml& table) {
    allow_attributes(table, {"family", "dialect", "when", "missing", "effect", "version", "shipped_includes",
                             "inserting_keys", "naming_sections"});
    if (file_.family.empty()) {
      const bool inherits = file_.is_addition && file_.pattern == base_.pattern;
      file_.family = table.text_or(
          "family",
          inherits ? base_.family : replace_all(replace_all(file_name(file_.pattern), ".", "-"), "_", "-"));
    }
    if (const Toml* dialect = table.find("dialect"); dialect != nullptr && !file_.is_addition)
      file_.dialect = dialect_of(*dialect);
    if (const Toml* when = table.find("when")) file_.when = scope_of<model::File>().condition(*when);
    if (const Toml* missing = table.find("missing"))
      file_.missing = verdict("missing-file", *missing, missing);
    if (const Toml* version = table.find("version")) {
      file_.version_key = texts_of(version);
      if (file_.version_key.size() != 2) version->fail("version must be [section, key].");
    }
    file_.effect = table.text_or("effect", file_.effect);
    add_patch_patterns(table.find("shipped_includes"), base_.patch.shipped_includes);
    add_patch_patterns(table.find("inserting_keys"), base_.patch.inserting_keys);
    add_patch_patterns(table.find("naming_sections"), base_.patch.naming_sections);
    for (const Toml& section : table.table()) {
      if (is_name(section)) load_sections(section);
    }
  }

 private:
  template <typename Subject>
  ExpressionLoader scope_of() {
    ExpressionLoader loader(compiled_, *schemas_.target);
    loader.set_subject(expr::Binding<Subject>::type());
    return loader;
  }

  /// A row's expressions see its section, and the key as `value`.
  ExpressionLoader scope_of_row() {
    ExpressionLoader loader = scope_of<model::Section>();
    loader.declare("value", expr::Binding<model::Key>::type());
    return loader;
  }

  std::optional<expr::Term> condition_of(const Toml* given) {
    if (given == nullptr) return std::nullopt;
    return scope_of_row().condition(*given);
  }

  void add_patch_patterns(const Toml* given, std::vector<std::string>& patterns) const {
    if (given != nullptr && file_.dialect != FileSchema::Dialect::patch)
      given->fail(formatted("{} needs dialect = \"patch\".", given->key));
    std::ranges::move(texts_of(given), std::back_inserter(patterns));
  }

  /// Creates the id `family/check` when a row first needs it.
  size_t entry_for(const SchemaCheck& check, const Toml& source, Level level) {
    for (const size_t entry : file_.entries) {
      if (compiled_.entries[entry].shared_check == check.name) return entry;
    }
    const std::string id = file_.family + "/" + check.name;
    const auto existing = compiled_.entry_by_id.find(id);
    size_t entry = existing == compiled_.entry_by_id.end() ? 0 : existing->second;
    // CSP's configs are checked by rules, whose ids a pack's rows for such a file share.
    if (existing == compiled_.entry_by_id.end() ||
        (compiled_.entries[entry].shared_check.empty() && file_.dialect != FileSchema::Dialect::patch)) {
      RuleInfo info = check.info;
      info.id = id;
      info.level = level;
      entry = add_entry(source, std::move(info), compiled_);
      compiled_.entries[entry].shared_check = check.name;
      compiled_.entries[entry].fix = check.fix;
      compiled_.entries[entry].params = check.params;
    }
    if (std::find(file_.entries.begin(), file_.entries.end(), entry) == file_.entries.end())
      file_.entries.push_back(entry);
    return entry;
  }

  /// The level of its id is the highest of its rows.
  Verdict verdict(std::string_view check_name, const Toml& source, const Toml* given_level) {
    const auto check = std::find_if(schemas_.checks.begin(), schemas_.checks.end(),
                                    [&](const SchemaCheck& known) { return known.name == check_name; });
    if (check == schemas_.checks.end()) source.fail(formatted("no pack describes the check {}.", check_name));
    const Level level = given_level != nullptr ? level_of(*given_level) : check->info.level;
    const size_t entry = entry_for(*check, source, level);
    compiled_.infos[entry].level = std::max(compiled_.infos[entry].level, level);
    return {{entry, level}, &*check};
  }

  void load_sections(const Toml& table) {
    allow_attributes(table, {"when", "missing", "effect", "gap", "first", "twins"});
    std::vector<SectionSchema*> sections;
    for (const std::string_view pattern : alternatives(table)) {
      SectionSchema* section = file_.section_by_name.get(pattern);
      if (section == nullptr) {
        section = &file_.sections.emplace_back(SectionSchema{.pattern = std::string(pattern)});
        file_.section_by_name.add(pattern, section);
      }
      load_section_attributes(table, *section);
      sections.push_back(section);
    }
    for (const Toml& row : table.table()) {
      if (!is_name(row)) continue;
      KeySchema& key = file_.keys.emplace_back(load_key(row));
      if (row.kind != Toml::Kind::text) load_ranges(row, sections.front()->pattern, key);
      for (const std::string_view name : alternatives(row)) {
        for (SectionSchema* section : sections) {
          if (!section->keys.add(name, &key))
            row.fail(formatted("[{}] {} already has a row.", section->pattern, name));
          section->rows.emplace_back(name, &key);
        }
      }
    }
  }

  void load_section_attributes(const Toml& table, SectionSchema& section) {
    if (const Toml* when = table.find("when")) section.when = scope_of<model::Section>().condition(*when);
    if (const Toml* missing = table.find("missing"))
      section.missing = verdict("missing-section", *missing, missing);
    if (const Toml* gap = table.find("gap")) {
      if (!section.pattern.ends_with('#')) gap->fail("gap needs a section name that ends in #.");
      section.gap = verdict("numbering-gap", *gap, gap);
    }
    section.first =
        static_cast<int>(std::clamp(number_of(table.find("first")).value_or(section.first), 0.0, 1e6));
    section.twins = section.twins || flag_of(table.find("twins"));
    section.effect = table.text_or("effect", section.effect);
  }

  KeySchema load_key(const Toml& given) {
    const Toml bare{.file = given.file, .line = given.line};
    const Toml& row = given.kind == Toml::Kind::text ? bare : given;
    row.allow_only({"type",     "when",        "effect",     "missing",      "since",     "may_be_empty",
                    "unparsed", "min",         "max",        "above",        "nonzero",   "one_of",
                    "invalid",  "refers",      "unresolved", "placeholders", "for",       "as",
                    "means",    "unit",        "default",    "until",        "below",     "possible",
                    "usual",    "either_sign", "range_when", "milder_when",  "file_only", "not_above"});
    KeySchema key{.when = condition_of(row.find("when")),
                  .milder_when = condition_of(row.find("milder_when")),
                  .effect = row.text_or("effect"),
                  .means = row.text_or("means"),
                  .unit = row.text_or("unit"),
                  .default_value = number_of(row.find("default")),
                  .since_version = number_of(row.find("since")).value_or(0),
                  .until_version = number_of(row.find("until")),
                  .may_be_empty = flag_of(row.find("may_be_empty")),
                  .min = number_of(row.find("min")),
                  .max = number_of(row.find("max")),
                  .above = number_of(row.find("above")),
                  .below = number_of(row.find("below")),
                  .nonzero = flag_of(row.find("nonzero")),
                  .one_of = texts_of(row.find("one_of")),
                  .placeholders = texts_of(row.find("placeholders"))};
    if (const Toml* type = &row == &bare ? &given : row.find("type")) {
      key.type = static_cast<KeySchema::Type>(
          choice(*type, {"number", "vector", "text", "table", "patterns", "unread", "integer", "vector4"}));
    }
    if (const Toml* missing = row.find("missing")) key.missing = verdict("missing-key", row, missing);
    load_value_checks(row, key);
    if (const Toml* order = row.find("not_above")) load_order(*order, key);
    if (row.find("refers") != nullptr || key.type == KeySchema::Type::table) load_reference(row, key);
    return key;
  }

  void load_value_checks(const Toml& row, KeySchema& key) {
    if (key.is_number() || key.is_vector())
      key.unparsed = verdict(key.is_number() ? "not-a-number" : "bad-vector", row, row.find("unparsed"));
    if (key.is_number()) key.cut_number = verdict("cut-number", row, nullptr);
    const bool has_limit = key.min || key.max || key.above || key.below;
    if (has_limit || key.nonzero) {
      if (!key.is_number() && (has_limit || !key.is_vector())) row.fail("a range needs type = \"number\".");
      key.invalid = verdict("out-of-range", row, row.find("invalid"));
      key.one_of.clear();
    } else if (!key.one_of.empty()) {
      key.invalid = verdict("unknown-value", row, row.find("invalid"));
    }
  }

  void load_order(const Toml& order, KeySchema& key) {
    order.allow_only({"key", "level", "effect"});
    if (!key.is_number()) order.fail("not_above needs type = \"number\".");
    key.not_above = order.required("key").text();
    key.effect_of_crossing = order.text_or("effect");
    key.crossed = verdict("crossed", order, order.find("level"));
  }

  void load_ranges(const Toml& row, std::string_view section, KeySchema& key) {
    std::optional<Scale> scale = load_scale(row);
    if (!scale) return;
    if (!key.is_number() && !key.is_vector()) row.fail("possible and usual need a type of number or vector.");
    for (const std::string_view name : alternatives(row)) {
      scale->key = name;
      scale->name = formatted("{}/{}", section, name);
      scale->index = file_.scale_count++;
      key.scales.push_back(*scale);
    }
    key.range_when = condition_of(row.find("range_when"));
    key.implausible = verdict("implausible", row, nullptr);
    key.unusual = verdict("unusual", row, nullptr);
  }

  void load_reference(const Toml& row, KeySchema& key) {
    std::vector<std::string_view> kinds;
    std::vector<size_t> checks;
    for (size_t i = 0; i < schemas_.checks.size(); ++i) {
      if (!schemas_.checks[i].among) continue;
      kinds.emplace_back(schemas_.checks[i].refers);
      checks.push_back(i);
    }
    const Toml table{
        .kind = Toml::Kind::text, .key = "refers", .file = row.file, .line = row.line, .string = "table"};
    const Toml* refers = row.find("refers");
    key.reference = checks[choice(refers != nullptr ? *refers : table, kinds)];
    key.unresolved = verdict(schemas_.checks[key.reference].name, row, row.find("unresolved"));

    if (flag_of(row.find("file_only"))) {
      if (key.type != KeySchema::Type::table) row.fail("file_only needs type = \"table\".");
      key.inline_lut = verdict("inline-lut", row, row.find("unresolved"));
    }

    ExpressionLoader loader = scope_of_row();
    if (const Toml* loop = row.find("for")) {
      if (loop->table().size() != 1) loop->fail("write one for.NAME = 'list'.");
      key.items = loader.expression(loop->table().front());
      if (!key.items->type.is_list) loop->fail("for needs a list or a range.");
      key.item_slot = loader.declare(loop->table().front().key, key.items->type.item());
    }
    if (const Toml* as = row.find("as")) key.as = loader.message(*as);
  }

  Compiled& compiled_;
  const Schemas& schemas_;
  FileSchema& file_;
  FileSchema& base_;
};

void load_check_body(const Toml& table, Compiled& compiled, const Schemas& schemas, SchemaCheck& check) {
  const std::array subjects{expr::Binding<model::Key>::type(), expr::Binding<model::Section>::type(),
                            expr::Binding<model::Script>::type(), expr::Binding<model::Car>::type()};
  const Toml* each = table.find("each");
  if (each != nullptr && table.find("refers") != nullptr) each->fail("a reference is always about a key.");
  ExpressionLoader loader(compiled, *schemas.target);
  loader.set_subject(subjects[each == nullptr ? 0 : choice(*each, {"key", "section", "script", "car"})]);
  loader.declare("found", expr::Binding<Mismatch>::type());
  std::vector<Toml> entries(table.table().begin(), table.table().end());
  if (table.find("message") == nullptr) {
    Toml& message = entries.emplace_back(schemas.reference_message != nullptr
                                             ? *schemas.reference_message
                                             : Toml{.kind = Toml::Kind::text, .key = "message"});
    message.file = table.file;
    message.line = table.line;
  }
  const Toml worded = table.with(entries);
  engine::load_guard(worded, loader, check.body);
  engine::load_verdict(worded, loader, check.body);
  if (const Toml* explains = table.find("explains"))
    check.body.explains.push_back(loader.expression(*explains));
  check.params = loader.scope().used_params;
}

void load_schema_check(const Toml& check, Compiled& compiled, Schemas& schemas) {
  check.allow_only({"level", "title", "why", "remedy", "evidence", "fix", "refers", "noun", "among",
                    "is_path", "each", "let", "where", "message", "level_when", "explains"});
  if (std::any_of(schemas.checks.begin(), schemas.checks.end(),
                  [&](const SchemaCheck& known) { return known.name == check.key; })) {
    check.fail(formatted("the check {} is already defined.", check.key));
  }
  SchemaCheck loaded{.name = std::string(check.key),
                     .info = engine::describe_rule(check, "", level_of(check.required("level")))};
  if (const Toml* fix = check.find("fix")) loaded.fix = engine::describe_fix(*fix);
  if (check.find("refers") != nullptr && schemas.reference_message == nullptr)
    schemas.reference_message = check.find("message");
  load_check_body(check, compiled, schemas, loaded);
  if (const Toml* refers = check.find("refers")) {
    loaded.refers = refers->text();
    loaded.noun = check.text_or("noun", loaded.refers);
    loaded.is_path = flag_of(check.find("is_path"));
    const Toml& among = check.required("among");
    loaded.among = ExpressionLoader(compiled, *schemas.target).expression(among);
    const expr::Type type = loaded.among->type;
    if (!type.is_list ||
        (type.object == nullptr ? type.item() != expr::text_type : type.object->name_of == nullptr)) {
      among.fail("among must give a list of things that have names.");
    }
  }
  schemas.checks.push_back(std::move(loaded));
}

void load_file_schema(const Toml& table, Compiled& compiled, Schemas& schemas) {
  const char* owner = engine::is_built_in(table, compiled) ? nullptr : table.file.data();
  for (const std::string_view given : alternatives(table)) {
    const std::string pattern = lower(given);
    FileSchema* base = schemas.file_by_name.match(pattern);
    if (base != nullptr && base->owner == owner) base = nullptr;
    const auto existing = std::find_if(
        schemas.files.begin(), schemas.files.end(),
        [&](const FileSchema& known) { return known.pattern == pattern && known.owner == owner; });
    const bool is_new = existing == schemas.files.end();
    FileSchema& schema =
        is_new ? schemas.files.emplace_back(FileSchema{.pattern = pattern, .owner = owner}) : *existing;
    if (base == nullptr) {
      schemas.file_by_name.add(schema.pattern, &schema);
    } else if (is_new) {
      schema.is_addition = true;
      schema.dialect = base->dialect;
      schema.version_key = base->version_key;
      base->additions.push_back(&schema);
    }
    FileLoader(compiled, schemas, schema, base != nullptr ? *base : schema).load(table);
    if (base != nullptr) remark_on_weakening(table, *base, compiled);
  }
}

}  // namespace

std::vector<std::string> texts_of(const Toml* value) {
  std::vector<std::string> texts;
  if (value == nullptr) return texts;
  for (const Toml& item : value->items()) texts.emplace_back(item.text());
  return texts;
}

std::optional<double> number_of(const Toml* value) {
  return value == nullptr ? std::nullopt : std::optional(value->number());
}

bool flag_of(const Toml* value) { return value != nullptr && value->boolean(); }

bool is_name(const Toml& entry) {
  return entry.key == "*" || std::ranges::any_of(entry.key, [](char c) { return c != to_lower(c); });
}

std::vector<std::string_view> alternatives(const Toml& entry) {
  std::vector<std::string_view> names = split(entry.key, '|');
  if (std::find(names.begin(), names.end(), "") != names.end()) entry.fail("a name is empty.");
  return names;
}

FileSchema::Dialect dialect_of(const Toml& value) {
  return static_cast<FileSchema::Dialect>(choice(value, {"game", "patch", "table"}));
}

void load_schemas(std::span<const Toml> packs, Compiled& compiled, Schemas& schemas) {
  for (const Toml* check : engine::entries_of(packs, "check")) load_schema_check(*check, compiled, schemas);
  for (const Toml* file : engine::entries_of(packs, "ini")) load_file_schema(*file, compiled, schemas);
  for (const Toml* slip : engine::entries_of(packs, "slip")) schemas.slips.push_back(load_slip(*slip));
  for (const Toml* usual : engine::entries_of(packs, "usual")) load_usual(*usual, compiled, schemas);
}

}  // namespace scrutineer::schema
