#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/ini.hpp"
#include "model/file.hpp"

namespace scrutineer::model {

class Script;
struct Section;

struct Key {
  const Section* section = nullptr;
  const formats::IniLine* line = nullptr;
  /// The key of this name in the section whose value the game uses; this one unless it is a repeat.
  const Key* winner = nullptr;
  /// Past the point where the game stops reading, or on a line that it takes for a header.
  bool lost = false;

  // Set from the schemas.
  bool known = false;
  bool belongs_above = false;  ///< Stray brackets took it from a section that lacks it.
  std::string meant;           ///< The known key that an unknown one is a near-miss of.

  std::string_view name() const { return line->name; }
  std::string_view value() const { return line->value; }
  bool live() const { return winner == this; }
  /// As the game reads it: 0 when empty, nothing where it would throw.
  std::optional<double> number() const;
};

struct Section {
  const Script* script = nullptr;
  const formats::IniLine* line = nullptr;
  std::span<Key> keys;
  /// Those that are not lost, by length and name, with the winner of each name first.
  std::span<Key*> sorted_keys;
  /// The later section of the same name, which empties this one.
  const Section* replaced_by = nullptr;
  /// For brackets in a comment or value: the section that the keys below them were written for.
  const Section* interrupts = nullptr;
  /// The earlier section that this one empties.
  const Section* replaces = nullptr;
  bool plain_header = true;
  bool lost = false;

  // Set from the schemas.
  bool known = false;
  bool skipped = false;  ///< The game never asks for it: it is after a gap, or of a feature that is off.
  std::string meant;

  std::string_view name() const { return line->name; }
  bool live() const { return replaced_by == nullptr && !lost; }
  /// The trailing number of the name.
  std::optional<double> index() const;
  const Key* find(std::string_view key_name) const;
  /// For a key that is not found: the line that was meant to be it, misspelt or displaced.
  const Key* near_miss(std::string_view key_name) const;
};

/// An INI file as the game, or Custom Shaders Patch, will see it.
class Script {
 public:
  enum class Dialect { game, patch };

  Script(const File& source, std::string_view text, Dialect in_dialect);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  const Section* find(std::string_view section_name) const;
  const Section* near_miss(std::string_view section_name) const;

  const File& file;
  const Dialect dialect;
  /// In file order, those that the game drops included.
  std::vector<Section> sections;
  /// Keys above the first section, and lines that are neither key, header nor comment.
  std::vector<const formats::IniLine*> ignored_lines;
  /// From the byte at which the game stops reading to the end. Empty when it reads everything.
  std::string_view unread;

 private:
  void group_lines();
  void resolve_repeats();

  std::vector<formats::IniLine> lines_;
  std::vector<Key> keys_;
  std::vector<Key*> sorted_keys_;
  std::unordered_map<std::string_view, Section*> by_name_;
};

/// The number that a name ends in, and the name without it.
struct NumberedName {
  std::string_view prefix;
  std::optional<double> index;
};

NumberedName split_index(std::string_view name);

}  // namespace scrutineer::model
