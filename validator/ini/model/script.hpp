#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "asset/file.hpp"
#include "core/name_map.hpp"
#include "ini/formats/ini.hpp"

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
  /// Once it has been read. A dozen rules may ask for one key's.
  mutable std::optional<std::optional<double>> known_number;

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
  /// Among those that are not lost.
  NameMap<const Key*> winners;
  /// The later section of the same name, which empties this one.
  const Section* replaced_by = nullptr;
  /// For brackets in a comment or value: the section that the keys below them were written for.
  const Section* interrupts = nullptr;
  /// The earlier section that this one empties.
  const Section* replaces = nullptr;
  bool plain_header = true;
  bool lost = false;

  std::string_view name() const { return line->name; }
  bool live() const { return replaced_by == nullptr && !lost; }
  /// The trailing number of the name.
  std::optional<double> index() const;
  const Key* find(std::string_view key_name) const { return find_or_null(winners, key_name); }
};

/// An INI file as the game, or Custom Shaders Patch, will see it.
class Script {
 public:
  enum class Dialect { game, patch };

  /// Changes the lines before they are grouped.
  using Adjust = std::function<void(std::vector<formats::IniLine>& lines)>;

  /// In the game's dialect.
  Script(const File& source, std::string_view text, const Adjust& adjust = {});
  /// In CSP's, from the lines that its parser found.
  Script(const File& source, std::vector<formats::IniLine> patch_lines);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  const Section* find(std::string_view section_name) const { return find_or_null(by_name_, section_name); }
  /// Of all sections, in file order.
  std::span<const Key> keys() const { return keys_; }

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
  NameMap<Section*> by_name_;
};

}  // namespace scrutineer::model
