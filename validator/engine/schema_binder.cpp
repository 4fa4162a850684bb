#include "engine/schema_binder.hpp"

#include <algorithm>
#include <utility>

#include "core/suggest.hpp"
#include "expr/evaluate.hpp"
#include "facts/types.hpp"
#include "model/patch_config.hpp"

namespace scrutineer::engine {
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
  return instance.find_first_of("*?#") == std::string::npos ? instance : "";
}

struct Meant {
  std::string name;
  int distance = 0;
};

template <typename Rows, typename PatternOf>
std::optional<Meant> near_miss_among(std::string_view name, const Rows& rows, PatternOf pattern_of) {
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
  if (!found || names[found->index] == name) return std::nullopt;
  return Meant{instances[found->index], found->distance};
}

class Binder {
 public:
  Binder(Script& script, const FileSchema& schema, Ledger& ledger)
      : script_(script), ledger_(ledger), bound_{&script, &schema} {}

  BoundScript bind() && {
    bound_.sections.reserve(script_.sections.size());
    std::vector<const SectionSchema*> schemas;
    schemas.reserve(script_.sections.size());
    for (Section& section : script_.sections) schemas.push_back(recognise(section));
    for (const SectionSchema& schema : bound_.schema->sections) {
      if (schema.gap) find_gap(schema, schemas);
    }
    for (Section& section : script_.sections) {
      const SectionSchema* schema = schemas[&section - script_.sections.data()];
      if (const Section* above = section.interrupts; above != nullptr && above->live() && !above->skipped) {
        note_displaced_keys(section, schemas[above - script_.sections.data()]);
      }
      if (schema == nullptr) continue;
      section.skipped = section.skipped || !holds(schema->when, expr::object<Section>(&section), ledger_);
      bind_keys(section, *schema);
    }
    return std::move(bound_);
  }

 private:
  bool is_game_dialect() const { return script_.dialect == Script::Dialect::game; }

  const SectionSchema* recognise(Section& section) const {
    const SectionSchema* schema = bound_.schema->section_by_name.match(section.name());
    if (schema != nullptr && schema->pattern.ends_with('#') && is_game_dialect()) {
      // The game prints the number to make the name, so LIGHT_01 is never asked for.
      const std::string_view digits = section.name().substr(model::split_index(section.name()).prefix.size());
      if ((digits.size() > 1 && digits.front() == '0') || section.index() < schema->first) schema = nullptr;
    }
    section.known = schema != nullptr;
    if (!section.known && is_game_dialect() && section.plain_header && !section.keys.empty()) {
      const auto meant =
          near_miss_among(section.name(), bound_.schema->sections,
                          [](const SectionSchema& row) -> std::string_view { return row.pattern; });
      if (meant && script_.find(meant->name) == nullptr) section.meant = meant->name;
    }
    return schema;
  }

  void find_gap(const SectionSchema& schema, const std::vector<const SectionSchema*>& schemas) {
    std::vector<std::pair<double, Section*>> numbered;
    for (size_t i = 0; i < schemas.size(); ++i) {
      Section& section = script_.sections[i];
      if (schemas[i] == &schema && section.live())
        numbered.emplace_back(section.index().value_or(0), &section);
    }
    std::sort(numbered.begin(), numbered.end());
    Gap gap{&schema, schema.first, {}};
    for (const auto& [index, section] : numbered) {
      section->skipped = index != gap.missing_index;
      if (!section->skipped) ++gap.missing_index;
      if (section->skipped && !section->keys.empty()) gap.lost.push_back(section);
    }
    if (!gap.lost.empty()) bound_.gaps.push_back(std::move(gap));
  }

  void bind_keys(const Section& section, const SectionSchema& schema) {
    const bool in_use = section.live() && !section.skipped;
    const size_t first_key = bound_.keys.size();
    for (Key& key : section.keys) {
      const KeySchema* row = schema.keys.match(key.name());
      key.known = row != nullptr && row->type != KeySchema::Type::unread;
      if (key.known && key.live() && in_use) bound_.keys.push_back({&key, row});
      if (row == nullptr && in_use && is_game_dialect()) note_near_miss(key, schema);
    }
    if (in_use) bound_.sections.push_back({&section, &schema, first_key, bound_.keys.size()});
  }

  static void note_displaced_keys(const Section& section, const SectionSchema* above) {
    for (Key& key : section.keys) {
      const KeySchema* row = above == nullptr ? nullptr : above->keys.match(key.name());
      key.belongs_above = row != nullptr && row->type != KeySchema::Type::unread &&
                          section.interrupts->find(key.name()) == nullptr;
    }
  }

  static void note_near_miss(Key& key, const SectionSchema& schema) {
    const auto meant = near_miss_among(key.name(), schema.rows,
                                       [](const auto& row) -> std::string_view { return row.first; });
    if (!meant || schema.keys.match(meant->name)->type == KeySchema::Type::unread) return;
    // Beside the real key, a similar name is more likely an extension's than a slip.
    if (meant->distance == 0 || key.section->find(meant->name) == nullptr) key.meant = meant->name;
  }

  Script& script_;
  Ledger& ledger_;
  BoundScript bound_;
};

void open_script(Script* script, const FileSchema& schema, model::Car& car, Ledger& ledger,
                 std::vector<BoundScript>& bound) {
  if (script == nullptr ||
      std::find(car.opened_scripts.begin(), car.opened_scripts.end(), script) != car.opened_scripts.end())
    return;
  car.opened_scripts.push_back(script);
  bound.push_back(Binder(*script, schema, ledger).bind());
}

void open_curve(const model::Loaded<model::Curve>& curve, model::Car& car) {
  if (curve.value != nullptr && !std::exchange(curve.value->opened, true))
    car.opened_curves.push_back(curve.value);
}

void open_file(const model::File& file, const FileSchema& schema, model::Car& car, Ledger& ledger,
               std::vector<BoundScript>& bound) {
  if (!holds(schema.when, expr::object(&file), ledger)) return;
  if (schema.dialect == FileSchema::Dialect::table) {
    open_curve(car.curve(file, nullptr), car);
  } else if (schema.dialect == FileSchema::Dialect::game) {
    open_script(car.script(file, Script::Dialect::game), schema, car, ledger, bound);
  } else {
    const model::PatchConfig config = model::load_patch_config(car, file, schema.patch);
    for (const model::Scene* inserted : config.inserted_models.items) car.inserted_models.add({inserted});
    car.inserted_models.add({nullptr, config.inserted_models.incomplete});
    for (Script* script : config.scripts) open_script(script, schema, car, ledger, bound);
  }
  for (const size_t entry : schema.entries) {
    ledger.applied[entry] = true;
    if (file.cause() != nullptr) ledger.skip(entry, file.cause());
  }
}

}  // namespace

bool holds(const std::optional<expr::Term>& when, const expr::Value& subject, Ledger& ledger) {
  if (!when) return true;
  ledger.context.variables[subject_slot] = {subject};
  return expr::is_true(expr::evaluate(*when, ledger.context));
}

std::vector<BoundScript> bind_schemas(model::Car& car, Ledger& ledger) {
  std::vector<BoundScript> bound;
  ledger.begin_rule();
  try {
    for (const model::File* file : car.data.all()) {
      const FileSchema* schema = ledger.compiled.file_by_name.match(lower(file->name()));
      if (schema != nullptr && car.data.find(file->name()) == file)
        open_file(*file, *schema, car, ledger, bound);
    }
    for (const FileSchema& schema : ledger.compiled.files) {
      if (schema.pattern.find('/') == std::string::npos) continue;
      for (const model::File* file : car.folder->files.all()) {
        if (like(lower(file->path()), schema.pattern)) open_file(*file, schema, car, ledger, bound);
      }
    }
    for (const BoundScript& script : bound) {
      for (const auto& [key, row] : script.keys) {
        if (row->type == KeySchema::Type::table && holds(row->when, expr::object(key->section), ledger))
          open_curve(car.curve(*key), car);
      }
    }
  } catch (const expr::OutOfSteps&) {
    for (const FileSchema& schema : ledger.compiled.files) {
      for (const size_t entry : schema.entries) ledger.skip(entry, out_of_steps);
    }
  }
  return bound;
}

}  // namespace scrutineer::engine
