#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "car/schema/patterns.hpp"
#include "car/schema/ranges.hpp"
#include "core/finding.hpp"
#include "csp/patch_conventions.hpp"
#include "engine/compiled.hpp"

namespace scrutineer::schema {

/// In a row's expressions, the key comes after the car and the section.
inline constexpr size_t value_slot = 2;

/// One kind of finding that schema rows give rise to, as a pack's `[check.NAME]` describes it.
struct SchemaCheck {
  std::string name;
  RuleInfo info;
  std::optional<Fix> fix;
  engine::RuleBody body;
  std::vector<std::string> params;

  // For references.
  std::string refers;
  std::string noun;
  std::optional<expr::Term> among;
  bool is_path = false;
};

/// One kind of finding in one file, at the level that a row gives it.
struct Verdict : engine::Verdict {
  const SchemaCheck* check = nullptr;
};

struct KeySchema {
  enum class Type { number, vector, text, table, patterns, unread, integer, vector4 };

  Type type = Type::text;
  std::optional<expr::Term> when;
  /// Where it holds, a value that is missing, invalid or unresolved is reported one level lower.
  std::optional<expr::Term> milder_when;
  /// A sentence on what the player will notice.
  std::string_view effect;
  std::string_view means;
  std::string_view unit;
  /// What the game puts in for 0 or nothing.
  std::optional<double> default_value;

  std::optional<Verdict> missing;
  double since_version = 0;
  /// The first version that no longer has it.
  std::optional<double> until_version;
  bool may_be_empty = false;

  std::optional<Verdict> unparsed;
  std::optional<Verdict> cut_number;
  std::optional<Verdict> invalid;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> above;
  std::optional<double> below;
  bool nonzero = false;
  std::vector<std::string> one_of;

  /// One for each of the row's names, if it has a range.
  std::vector<Scale> scales;
  std::optional<expr::Term> range_when;
  std::optional<Verdict> implausible;
  std::optional<Verdict> unusual;

  /// The key of the same section whose number this one must not exceed, and what happens if it does.
  std::string not_above;
  std::string effect_of_crossing;
  std::optional<Verdict> crossed;

  /// For a LUT that must be a file.
  std::optional<Verdict> inline_lut;
  std::optional<Verdict> unresolved;
  size_t reference = 0;  ///< Into Schemas::checks.
  std::vector<std::string> placeholders;
  std::optional<expr::Term> items;
  size_t item_slot = 0;
  std::optional<expr::Term> as;

  bool is_number() const { return type == Type::number || type == Type::integer; }
  bool is_vector() const { return type == Type::vector || type == Type::vector4; }
  bool is_in_version(double version) const {
    return version >= since_version && (!until_version || version < *until_version);
  }
  /// For a key that has this row. Null without a range.
  const Scale* scale_of(std::string_view key_name) const {
    for (const Scale& scale : scales) {
      if (&scale == &scales.back() || scale.key == key_name || like(key_name, scale.key)) return &scale;
    }
    return nullptr;
  }
};

struct SectionSchema {
  std::string pattern;
  std::optional<expr::Term> when;
  std::string effect;
  std::optional<Verdict> missing;
  std::optional<Verdict> gap;
  int first = 0;
  /// A key has much the same value in all such sections of the file, as on two axles.
  bool twins = false;
  Patterns<const KeySchema*> keys;
  std::vector<std::pair<std::string, const KeySchema*>> rows;
};

struct FileSchema {
  enum class Dialect { game, patch, table };

  std::string pattern;
  std::string family;
  Dialect dialect = Dialect::game;
  model::PatchConventions patch;
  std::optional<expr::Term> when;
  std::string effect;
  std::optional<Verdict> missing;
  /// The section and key that hold the file's version.
  std::vector<std::string> version_key;
  std::deque<SectionSchema> sections;
  Patterns<SectionSchema*> section_by_name;
  std::deque<KeySchema> keys;
  size_t scale_count = 0;
  std::vector<size_t> entries;

  /// The pack that it comes from, by the address of its path; null for the built-in ones, which count as one.
  const char* owner = nullptr;
  /// What other packs say of the same file. Each is checked beside this schema, and so cannot weaken it.
  std::vector<FileSchema*> additions;
  bool is_addition = false;
};

/// The `[check]`, `[ini]`, `[slip]` and `[usual]` tables of all packs.
struct Schemas {
  /// What the rows' expressions are about.
  const engine::TargetKind* target = nullptr;
  std::deque<SchemaCheck> checks;
  /// That of the first reference, for those that have none of their own.
  const Toml* reference_message = nullptr;
  std::deque<FileSchema> files;
  /// Additions are not in it.
  Patterns<FileSchema*> file_by_name;
  std::vector<Slip> slips;
};

/// Adds an id to `compiled` for each kind of finding in each file. Throws UsageError with file and line.
void load_schemas(std::span<const Toml> packs, engine::Compiled& compiled, Schemas& schemas);

}  // namespace scrutineer::schema
