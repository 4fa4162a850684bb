#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "asset/file.hpp"
#include "csp/problem_kind.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {

struct Source;
struct Statement;

/// Where something is written. Empty for what the expansion made up, such as a generator's counter.
struct Origin {
  const Statement* statement = nullptr;
  std::string_view text;

  /// It stands in a file of the car, where the modder can change it.
  bool in_car() const;
  const model::File& file() const;
};

/// Stands for a `$` that starts no variable, while an item is being substituted.
inline constexpr char plain_dollar = '\x01';

struct Item {
  std::string text;
  Origin origin;
  /// The longest value that was pasted into it.
  Origin part;
  /// The text is Lua, yet to be run.
  bool is_expression = false;
};

using Value = std::vector<Item>;

/// A header, or a key with its value.
struct Statement {
  const Source* source = nullptr;
  bool is_header = false;
  /// It is a header only because a value holds a bracket.
  bool cuts_value = false;
  /// What stands between the brackets: its own, or those above it.
  std::string_view header;
  std::string_view key;
  std::string_view value;
  /// Empty until items() is asked, since most lines of a standard include are never used.
  mutable Value split;

  const Value& items() const;
  Origin name() const { return {this, is_header ? header : key}; }
};

/// Text that the parser reads otherwise than it looks.
struct ParseWarning {
  ProblemKind kind{};
  size_t statement = 0;
  std::string_view text;
};

/// One file of a config, split up as CSP's parser does it.
struct Source {
  /// Throws ReadError past the limit on statements.
  Source(const model::File& read_from, std::string_view text, bool belongs_to_game);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const model::File& file;
  const bool in_game;
  std::vector<Statement> statements;
  std::vector<ParseWarning> warnings;
  /// Lines with a `=` above the first header, which CSP drops.
  std::vector<std::string_view> keys_without_section;
};

inline bool Origin::in_car() const { return statement != nullptr && !statement->source->in_game; }
inline const model::File& Origin::file() const { return statement->source->file; }

/// Splits a value at its commas. In a line that calls a mixin or generator, a quote can open anywhere.
Value split_items(std::string_view value, const Statement* statement, bool is_call = false);

bool is_true(const Value& value);

}  // namespace scrutineer::csp
