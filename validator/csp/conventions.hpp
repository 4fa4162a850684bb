#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scrutineer {
struct Toml;
}  // namespace scrutineer

namespace scrutineer::csp {

/// For like().
using Patterns = std::vector<std::string>;

bool is_like_any(std::string_view name, const Patterns& patterns);

/// The `[csp]` tables of all packs. schemas/ini/patch.toml explains each list.
struct Conventions {
  /// Keys, or Lua functions, and what their values name.
  struct Naming {
    Patterns sections;
    Patterns keys;
    std::string noun;
  };

  /// Keys of a data INI that CSP reads itself.
  struct Reading {
    Patterns sections;
    Patterns keys;
    /// Lines `KEY=value` by which a whole section becomes CSP's.
    Patterns markers;
    /// The keys are rows of a schema, and not whole sections.
    bool is_row = false;
  };

  struct FileReadings {
    Patterns files;
    std::vector<Reading> readings;
  };

  /// Throws UsageError with file and line.
  explicit Conventions(std::span<const Toml> packs);

  std::vector<Naming> namings;
  std::vector<Naming> calls;
  std::vector<FileReadings> readings;

  Patterns extended_versions;
  Patterns free_text;
  Patterns placeholders;
  Patterns foreign_names;
  Patterns foreign_files;
  Patterns game_folders;
  Patterns foreign_roots;
  Patterns filter_properties;
  Patterns inputs;
  Patterns input_sections;
  Patterns shipped_modules;

  /// By the reason for which a car needs CSP, or does not.
  std::vector<std::pair<std::string, std::string>> remarks;
  /// By a pattern of standard templates: the material that they change when they are given none.
  std::vector<std::pair<std::string, std::string>> default_materials;
  /// By data file: the key of a config's [DATA] that switches it off.
  std::vector<std::pair<std::string, std::string>> switches;

 private:
  void load(const Toml& table);
};

}  // namespace scrutineer::csp
