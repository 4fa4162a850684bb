#include "car/schema/binder.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "asset/numbered_name.hpp"
#include "car/csp/patch_config.hpp"
#include "car/model/object_types.hpp"
#include "core/suggest.hpp"
#include "expr/evaluate.hpp"

namespace scrutineer::schema {
namespace {

using model::Key;
using model::Script;
using model::Section;

/// A mark in front of a name is how modders switch a line off.
bool is_switched_off(std::string_view name) {
  return name.empty() || std::string_view("#/_;-*!").find(name.front()) != std::string_view::npos;
}

/// The pattern with the name's own number in place of a final `#`. Empty if that leaves a wildcard.
std::string instance_of(std::string_view pattern, std::string_view name) {
  const std::optional<double> index = model::split_index(trim(name)).index;
  std::string instance = pattern.ends_with('#') && index
                             ? std::string(pattern.substr(0, pattern.size() - 1)) + format_number(*index)
                             : std::string(pattern);
  return has_wildcard(instance) ? "" : instance;
}

struct Meant {
  std::string name;
  int distance = 0;
};

template <typename Rows, typename PatternOf>
std::optional<Meant> near_miss_among(std::string_view written, const Rows& rows, PatternOf pattern_of) {
  // No name that the game reads has other characters, and some of them cannot be seen.
  std::string name(written);
  std::erase_if(name, [](char c) { return (c < ' ' && c != '\t') || c > '~'; });
  if (is_switched_off(trim(name))) return std::nullopt;
  // Lengths rule most rows out cheaply; padding and spaces allow for some difference.
  constexpr size_t slack = 4;
  const size_t length = trim(name).size();
  std::vector<std::string> instances;
  for (const auto& row : rows) {
    const std::string_view pattern = pattern_of(row);
    if (pattern.size() <= length + slack && length <= pattern.size() + slack)
      instances.push_back(instance_of(pattern, name));
  }
  std::erase(instances, "");
  const std::vector<std::string_view> names(instances.begin(), instances.end());
  const std::optional<Nearest> found = nearest(name, names);
  if (!found || names[found->index] == written) return std::nullopt;
  return Meant{instances[found->index], found->distance};
}

class ScriptBinder {
 public:
  ScriptBinder(BoundScript& bound, Binding& binding, expr::Context& context)
      : script_(*bound.script), bound_(bound), binding_(binding), context_(context) {}

  void bind() {
    bound_.version = version();
    bound_.sections.reserve(script_.sections.size());
    bound_.keys.reserve(script_.keys().size());
    std::vector<const SectionSchema*> schemas;
    schemas.reserve(script_.sections.size());
    for (const Section& section : script_.sections) schemas.push_back(recognise(section));
    for (const SectionSchema& schema : bound_.schema->sections) {
      if (schema.gap) find_gap(schema, schemas);
    }
    for (const Section& section : script_.sections) {
      const SectionSchema* schema = schemas[index_of(section)];
      if (const Section* above = section.interrupts;
          above != nullptr && above->live() && !marks(*above).skipped)
        note_displaced_keys(section, schemas[index_of(*above)]);
      if (schema == nullptr) continue;
      if (!marks(section).skipped && !holds(schema->when, expr::object(&section), context_))
        marks(section).skipped = true;
      bind_keys(section, *schema);
    }
  }

 private:
  size_t index_of(const Section& section) const { return &section - script_.sections.data(); }
  SectionMarks& marks(const Section& section) { return bound_.section_marks[index_of(section)]; }
  KeyMarks& marks(const Key& key) { return bound_.key_marks[&key - script_.keys().data()]; }
  bool is_game_dialect() const { return script_.dialect == Script::Dialect::game; }

  double version() const {
    const std::vector<std::string>& names = bound_.schema->version_key;
    const Section* header = names.empty() ? nullptr : script_.find(names[0]);
    const Key* key = header == nullptr ? nullptr : header->find(names[1]);
    return key == nullptr ? 0 : key->number().value_or(0);
  }

  const SectionSchema* recognise(const Section& section) {
    const SectionSchema* schema = bound_.schema->section_by_name.match(section.name());
    if (schema != nullptr && schema->pattern.ends_with('#') && is_game_dialect()) {
      // The game prints the number to make the name, so LIGHT_01 is never asked for.
      const std::string_view digits = section.name().substr(model::split_index(section.name()).prefix.size());
      if ((digits.size() > 1 && digits.front() == '0') || section.index() < schema->first) schema = nullptr;
    }
    marks(section).known = schema != nullptr;
    if (schema == nullptr && is_game_dialect() && section.plain_header && !section.keys.empty()) {
      const auto meant =
          near_miss_among(section.name(), bound_.schema->sections,
                          [](const SectionSchema& row) -> std::string_view { return row.pattern; });
      if (meant && script_.find(meant->name) == nullptr)
        marks(section).meant = binding_.meant_names.emplace_back(meant->name);
    }
    return schema;
  }

  void find_gap(const SectionSchema& schema, const std::vector<const SectionSchema*>& schemas) {
    std::vector<std::pair<double, const Section*>> numbered;
    for (const Section& section : script_.sections) {
      if (schemas[index_of(section)] == &schema && section.live())
        numbered.emplace_back(section.index().value_or(0), &section);
    }
    std::sort(numbered.begin(), numbered.end());
    Gap gap{&schema, schema.first, {}};
    for (const auto& [index, section] : numbered) {
      const bool skipped = index != gap.missing_index;
      marks(*section).skipped |= skipped;
      if (!skipped) ++gap.missing_index;
      if (skipped && !section->keys.empty()) gap.lost.push_back(section);
    }
    if (!gap.lost.empty()) bound_.gaps.push_back(std::move(gap));
  }

  void bind_keys(const Section& section, const SectionSchema& schema) {
    const bool in_use = section.live() && !marks(section).skipped;
    const size_t first_key = bound_.keys.size();
    for (const Key& key : section.keys) {
      const KeySchema* row = schema.keys.match(key.name());
      const bool known = marks(key).known = row != nullptr && row->type != KeySchema::Type::unread;
      marks(key).row = row;
      if (known && key.live() && in_use) bound_.keys.push_back({&key, row, schema.twins});
      if (row == nullptr && in_use && is_game_dialect()) note_near_miss(key, schema);
    }
    if (in_use) bound_.sections.push_back({&section, &schema, first_key, bound_.keys.size()});
  }

  void note_displaced_keys(const Section& section, const SectionSchema* above) {
    for (const Key& key : section.keys) {
      const KeySchema* row = above == nullptr ? nullptr : above->keys.match(key.name());
      marks(key).belongs_above = row != nullptr && row->type != KeySchema::Type::unread &&
                                 section.interrupts->find(key.name()) == nullptr;
    }
  }

  void note_near_miss(const Key& key, const SectionSchema& schema) {
    const auto meant = near_miss_among(key.name(), schema.rows,
                                       [](const auto& row) -> std::string_view { return row.first; });
    if (!meant || schema.keys.match(meant->name)->type == KeySchema::Type::unread) return;
    // Beside the real key, a similar name is more likely an extension's, or a parked value, than a slip.
    if (equals_ignoring_case(trim(key.name()), meant->name) || key.section->find(meant->name) == nullptr)
      marks(key).meant = binding_.meant_names.emplace_back(meant->name);
  }

  const Script& script_;
  BoundScript& bound_;
  Binding& binding_;
  expr::Context& context_;
};

/// Makes known to the rules what only an addition describes.
void merge_marks(const BoundScript& added, BoundScript& base) {
  for (size_t i = 0; i < base.section_marks.size(); ++i) {
    SectionMarks& marks = base.section_marks[i];
    const SectionMarks& further = added.section_marks[i];
    if (!marks.known && (further.known || marks.meant.empty())) marks = further;
  }
  for (size_t i = 0; i < base.key_marks.size(); ++i) {
    KeyMarks& marks = base.key_marks[i];
    const KeyMarks& further = added.key_marks[i];
    const bool belongs_above = marks.belongs_above || further.belongs_above;
    if (!marks.known && (further.row != nullptr || (marks.row == nullptr && marks.meant.empty())))
      marks = further;
    marks.belongs_above = belongs_above;
  }
}

class CarBinder {
 public:
  CarBinder(const model::Car& car, engine::Ledger& ledger, Binding& binding)
      : car_(car), ledger_(ledger), binding_(binding), context_(ledger.new_context()) {
    // Conditions see the binding as far as it has got. What they cache ends with this context.
    context_.annotations = &binding;
  }

  void bind(const Schemas& schemas) {
    for (const model::File* file : car_.data.all()) {
      const FileSchema* schema = schemas.file_by_name.match(lower(file->name()));
      if (schema != nullptr && car_.data.find(file->name()) == file) open_file(*file, *schema);
    }
    for (const FileSchema& schema : schemas.files) {
      if (schema.is_addition || schema.pattern.find('/') == std::string::npos) continue;
      for (const model::File* file : car_.folder->files.all()) {
        if (like(lower(file->path()), schema.pattern)) open_file(*file, schema);
      }
    }
    for (const BoundScript& script : binding_.bound) {
      for (const BoundKey& bound : script.keys) {
        const KeySchema& row = *bound.schema;
        if (row.type == KeySchema::Type::table && row.is_in_version(script.version) &&
            holds(row.when, *bound.key->section, bound.key, context_))
          open_curve(car_.curve(*bound.key));
      }
    }
  }

 private:
  BoundScript& start_binding(const Script& script, const FileSchema& schema) {
    BoundScript& bound = binding_.bound.emplace_back(BoundScript{&script, &schema});
    bound.section_marks.resize(script.sections.size());
    bound.key_marks.resize(script.keys().size());
    return bound;
  }

  void open_script(const Script* script, const FileSchema& schema,
                   std::span<const FileSchema* const> additions) {
    if (script == nullptr || binding_.by_script.contains(script)) return;
    BoundScript& bound = start_binding(*script, schema);
    binding_.scripts.push_back(script);
    binding_.by_script[script] = &bound;
    ScriptBinder(bound, binding_, context_).bind();
    for (const FileSchema* addition : additions) {
      BoundScript& added = start_binding(*script, *addition);
      for (size_t i = 0; i < added.section_marks.size(); ++i)
        added.section_marks[i].skipped = bound.section_marks[i].skipped;
      ScriptBinder(added, binding_, context_).bind();
      merge_marks(added, bound);
    }
  }

  void open_curve(const model::Loaded<model::Curve>& curve) {
    if (curve.value != nullptr && opened_curves_.insert(curve.value).second)
      binding_.curves.push_back(curve.value);
  }

  void open_file(const model::File& file, const FileSchema& schema) {
    if (!holds(schema.when, expr::object(&file), context_)) return;
    std::vector<const FileSchema*> additions;
    for (const FileSchema* addition : schema.additions) {
      const bool by_path = addition->pattern.find('/') != std::string::npos;
      if (like(lower(by_path ? file.path() : file.name()), addition->pattern) &&
          holds(addition->when, expr::object(&file), context_))
        additions.push_back(addition);
    }
    if (schema.dialect == FileSchema::Dialect::table) {
      open_curve(car_.curve(file, nullptr));
    } else if (schema.dialect == FileSchema::Dialect::game) {
      open_script(car_.script(file, Script::Dialect::game), schema, additions);
    } else {
      const model::PatchConfig config = model::load_patch_config(car_, file, schema.patch);
      for (const model::Scene* inserted : config.inserted_models.items)
        binding_.inserted_models.add({inserted});
      binding_.inserted_models.add({nullptr, config.inserted_models.incomplete});
      for (const Script* script : config.scripts) open_script(script, schema, additions);
    }
    note_applied(file, schema);
    for (const FileSchema* addition : additions) note_applied(file, *addition);
  }

  void note_applied(const model::File& file, const FileSchema& schema) {
    for (const size_t entry : schema.entries) {
      ledger_.applied[entry] = true;
      if (file.cause() != nullptr) ledger_.skip(entry, file.cause());
    }
  }

  const model::Car& car_;
  engine::Ledger& ledger_;
  Binding& binding_;
  expr::Context context_;
  std::unordered_set<const model::Curve*> opened_curves_;
};

}  // namespace

bool holds(const std::optional<expr::Term>& when, const expr::Value& subject, expr::Context& context) {
  if (!when) return true;
  context.variables[engine::subject_slot] = {subject};
  return expr::is_true(expr::evaluate(*when, context));
}

bool holds(const std::optional<expr::Term>& when, const Section& section, const Key* key,
           expr::Context& context) {
  if (!when) return true;
  context.variables[value_slot] = {expr::object(key)};
  return holds(when, expr::object(&section), context);
}

std::unique_ptr<const Binding> bind(const model::Car& car, const Schemas& schemas, engine::Ledger& ledger) {
  auto binding = std::make_unique<Binding>();
  try {
    CarBinder(car, ledger, *binding).bind(schemas);
  } catch (const expr::OutOfSteps&) {
    for (const FileSchema& schema : schemas.files) {
      for (const size_t entry : schema.entries) ledger.skip(entry, engine::out_of_steps);
    }
  }
  return binding;
}

}  // namespace scrutineer::schema
