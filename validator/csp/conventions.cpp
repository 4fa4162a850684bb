#include "csp/conventions.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "engine/loader.hpp"

namespace scrutineer::csp {
namespace {

Patterns alternatives(const Toml& entry) {
  const std::vector<std::string_view> names = split(entry.key, '|');
  return {names.begin(), names.end()};
}

void add_texts(const Toml* value, Patterns& texts) {
  if (value == nullptr) return;
  for (const Toml& item : value->items()) texts.emplace_back(item.text());
}

std::span<const Toml> entries_in(const Toml& table, std::string_view name) {
  const Toml* found = table.find(name);
  return found == nullptr ? std::span<const Toml>() : found->table();
}

Conventions::Naming naming_of(const Toml& row, Patterns sections) {
  engine::choice(row, {"mesh",       "node",       "mesh-or-node",   "mesh-or-input", "hidden",
                       "material",   "texture",    "skin",           "input",         "car-model",
                       "model-file", "image-file", "animation-file", "script-file",   "data-file",
                       "setup-item", "new-mesh",   "new-material",   "new-shader",    "new-input"});
  return {std::move(sections), alternatives(row), std::string(row.text())};
}

/// Each row of the pack's schemas.
void add_rows(const Toml& pack, std::vector<Conventions::FileReadings>& files) {
  for (const Toml& file : entries_in(pack, "ini")) {
    auto& readings = files.emplace_back(Conventions::FileReadings{.files = alternatives(file)}).readings;
    for (const Toml& section : file.table()) {
      Conventions::Reading reading{.sections = alternatives(section), .is_row = true};
      for (const Toml& row : section.children()) {
        if (row.key == lower(row.key)) continue;
        for (std::string& key : alternatives(row)) reading.keys.push_back(std::move(key));
      }
      if (!reading.keys.empty()) readings.push_back(std::move(reading));
    }
  }
}

}  // namespace

bool is_like_any(std::string_view name, const Patterns& patterns) {
  const char first = name.empty() ? '\0' : name.front();
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    // Most are ruled out by their first letter.
    const char wanted = pattern[0];
    return (wanted == first || wanted == '*' || wanted == '?' || wanted == '#') && like(name, pattern);
  });
}

Conventions::Conventions(std::span<const Toml> packs) {
  for (const Toml& pack : packs) {
    const Toml* table = pack.find("csp");
    if (table == nullptr) continue;
    load(*table);
    if (const Toml* flag = table->find("reads_rows"); flag != nullptr && flag->boolean())
      add_rows(pack, readings);
  }
}

void Conventions::load(const Toml& table) {
  table.allow_only({"names", "calls", "reads", "reads_rows", "remarks", "switches", "default_materials",
                    "extended_versions", "free_text", "placeholders", "foreign_names", "foreign_files",
                    "game_folders", "foreign_roots", "filter_properties", "inputs", "input_sections",
                    "shipped_modules"});
  add_texts(table.find("extended_versions"), extended_versions);
  add_texts(table.find("free_text"), free_text);
  add_texts(table.find("placeholders"), placeholders);
  add_texts(table.find("foreign_names"), foreign_names);
  add_texts(table.find("foreign_files"), foreign_files);
  add_texts(table.find("game_folders"), game_folders);
  add_texts(table.find("foreign_roots"), foreign_roots);
  add_texts(table.find("filter_properties"), filter_properties);
  add_texts(table.find("inputs"), inputs);
  add_texts(table.find("input_sections"), input_sections);
  add_texts(table.find("shipped_modules"), shipped_modules);
  for (const Toml& section : entries_in(table, "names")) {
    for (const Toml& row : section.table()) namings.push_back(naming_of(row, alternatives(section)));
  }
  for (const Toml& row : entries_in(table, "calls")) calls.push_back(naming_of(row, {}));
  for (const Toml& row : entries_in(table, "remarks")) remarks.emplace_back(row.key, row.text());
  for (const Toml& row : entries_in(table, "switches")) switches.emplace_back(row.key, row.text());
  for (const Toml& row : entries_in(table, "default_materials"))
    default_materials.emplace_back(row.key, row.text());
  for (const Toml& file : entries_in(table, "reads")) {
    file.allow_only({"sections", "markers"});
    Reading reading{.keys = {"*"}};
    add_texts(file.find("sections"), reading.sections);
    add_texts(file.find("markers"), reading.markers);
    readings.push_back({alternatives(file), {std::move(reading)}});
  }
}

}  // namespace scrutineer::csp
