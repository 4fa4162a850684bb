#include "csp/config/data_reading.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <string>

#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

using formats::IniLine;

using Readings = std::vector<const Conventions::Reading*>;

Readings readings_of(std::string_view file, const Conventions& conventions) {
  Readings readings;
  for (const Conventions::FileReadings& of_file : conventions.readings) {
    if (!is_like_any(file, of_file.files)) continue;
    for (const Conventions::Reading& reading : of_file.readings) readings.push_back(&reading);
  }
  return readings;
}

void add_matching(const model::Section& section, const Patterns& patterns,
                  std::vector<const model::Key*>& keys) {
  for (const std::string& pattern : patterns) {
    const std::string_view start = literal_start(pattern);
    if (start.size() == pattern.size()) {
      if (const model::Key* key = section.find(pattern)) keys.push_back(key);
      continue;
    }
    for (const model::Key& key : section.keys) {
      if (key.name().starts_with(start) && like(key.name(), pattern)) keys.push_back(&key);
    }
  }
}

bool is_header(const IniLine& line) { return line.kind == IniLine::Kind::header; }

bool is_read_by_csp(const Conventions::Reading& reading, std::string_view section, std::string_view key,
                    std::span<const IniLine> lines) {
  if (is_like_any(section, reading.sections)) return is_like_any(key, reading.keys);
  return !reading.markers.empty() && std::ranges::any_of(lines, [&](const IniLine& line) {
    return is_like_any(std::string(trim(line.name)) + "=" + std::string(trim(line.value)), reading.markers);
  });
}

}  // namespace

bool has_extended_physics(std::string_view car_ini, const Conventions& conventions) {
  // Most cars are spared a second reading of the file.
  const auto may_hold = [car_ini](std::string_view version) {
    return car_ini.find(literal_start(version)) != std::string_view::npos;
  };
  if (std::ranges::none_of(conventions.extended_versions, may_hold)) return false;
  std::string_view section;
  for (const IniLine& line : formats::read_ini(car_ini)) {
    if (is_header(line)) section = line.name;
    if (section == "HEADER" && line.name == "VERSION" && line.kind == IniLine::Kind::key)
      return is_like_any(trim(line.value), conventions.extended_versions);
  }
  return false;
}

std::vector<const model::Key*> own_keys(const model::Script& script, const Conventions& conventions) {
  std::vector<const model::Key*> keys;
  for (const Conventions::Reading* reading : readings_of(lower(script.file.name()), conventions)) {
    if (!reading->is_row) continue;
    for (const model::Section& section : script.sections) {
      if (!section.live() || !is_like_any(section.name(), reading->sections)) continue;
      add_matching(section, reading->keys, keys);
    }
  }
  std::ranges::sort(keys, std::less());
  return keys;
}

bool is_own_key(const model::Key& key, const Conventions& conventions) {
  const Readings readings = readings_of(lower(key.section->script->file.name()), conventions);
  return std::ranges::any_of(readings, [&](const Conventions::Reading* reading) {
    return reading->is_row && is_read_by_csp(*reading, key.section->name(), key.name(), {});
  });
}

void trim_as_csp_does(std::string_view file, std::vector<IniLine>& lines, const Conventions& conventions) {
  const Readings readings = readings_of(file, conventions);
  for (auto header = std::ranges::find_if(lines, is_header); header != lines.end();) {
    const auto end = std::find_if(header + 1, lines.end(), is_header);
    const std::span<IniLine> section(header + 1, end);
    const bool is_own = std::ranges::any_of(readings, [&](const Conventions::Reading* reading) {
      return !reading->is_row && is_read_by_csp(*reading, header->name, "", section);
    });
    for (IniLine& line : section) {
      if (line.kind != IniLine::Kind::key) continue;
      line.value = trim(line.value);
      const std::string_view name = trim(line.name);
      const auto has_row = [&](const Conventions::Reading* reading) {
        return reading->is_row && is_read_by_csp(*reading, header->name, name, {});
      };
      if (name != line.name && (is_own || std::ranges::any_of(readings, has_row))) line.name = name;
    }
    header = end;
  }
}

}  // namespace scrutineer::csp
