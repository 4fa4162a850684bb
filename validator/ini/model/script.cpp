#include "ini/model/script.hpp"

#include <algorithm>
#include <utility>

#include "asset/numbered_name.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::model {
namespace {

using formats::IniLine;

bool is_plain_header(const IniLine& line) {
  std::string_view before = line.text.substr(0, line.name.data() - line.text.data() - 1);
  if (before.starts_with(utf8_bom)) before.remove_prefix(utf8_bom.size());
  return before.find_first_of(";=#/") == std::string_view::npos;
}

/// The first value that is not empty wins.
void choose_winners(Section& section) {
  section.winners.reserve(section.keys.size());
  bool has_repeats = false;
  for (Key& key : section.keys) {
    if (key.lost) continue;
    const Key*& winner = section.winners[key.name()];
    has_repeats = has_repeats || winner != nullptr;
    if (winner == nullptr || (winner->value().empty() && !key.value().empty())) winner = &key;
    key.winner = winner;
  }
  if (!has_repeats) return;
  for (Key& key : section.keys) {
    if (!key.lost) key.winner = section.find(key.name());
  }
}

}  // namespace

std::optional<double> Key::number() const {
  if (value().empty()) return 0;
  if (!known_number) {
    const std::optional<formats::LeadingNumber> number = formats::leading_number(value());
    known_number.emplace(number ? std::optional(number->value) : std::nullopt);
  }
  return *known_number;
}

std::optional<double> Section::index() const { return split_index(name()).index; }

Script::Script(const File& source, std::string_view text, const Adjust& adjust)
    : file(source), dialect(Dialect::game) {
  if (looks_like_utf16(text)) {
    unread = text;
  } else {
    lines_ = formats::read_ini(text);
    // What ANSI bytes do to a packed file is not known, and cars that are raced daily have them.
    if (!file.packed()) unread = text.substr(std::min(text.size(), formats::end_of_loose_text(text)));
  }
  if (adjust) adjust(lines_);
  group_lines();
  resolve_repeats();
}

Script::Script(const File& source, std::vector<IniLine> patch_lines)
    : file(source), dialect(Dialect::patch), lines_(std::move(patch_lines)) {
  group_lines();
  resolve_repeats();
}

void Script::group_lines() {
  const auto is_header = [](const IniLine& line) { return line.kind == IniLine::Kind::header; };
  // Sections and keys point at each other, so neither vector may move.
  sections.reserve(std::count_if(lines_.begin(), lines_.end(), is_header));
  keys_.reserve(lines_.size());
  const Section* last_plain = nullptr;
  for (const IniLine& line : lines_) {
    const std::string_view needed = is_header(line) ? line.name : line.value;
    const bool cut_off = !unread.empty() && needed.data() + needed.size() > unread.data();
    if (is_header(line)) {
      Section& section = sections.emplace_back(Section{.script = this, .line = &line, .lost = cut_off});
      section.plain_header = dialect == Dialect::patch || is_plain_header(line);
      if (section.plain_header) last_plain = &section;
      if (!section.plain_header) section.interrupts = last_plain;
    } else if (line.kind == IniLine::Kind::stray || sections.empty()) {
      ignored_lines.push_back(&line);
    } else {
      Section& section = sections.back();
      const bool is_in_header = dialect == Dialect::game && line.number == section.line->number;
      keys_.push_back({.section = &section, .line = &line, .lost = cut_off || is_in_header});
      section.keys = {&keys_.back() - section.keys.size(), section.keys.size() + 1};
    }
  }
}

void Script::resolve_repeats() {
  by_name_.reserve(sections.size());
  for (Section& section : sections) {
    if (section.lost) continue;
    choose_winners(section);
    Section*& latest = by_name_[section.name()];
    // The patch merges sections of one name, and numbers those that end in "...".
    if (latest != nullptr && dialect == Dialect::game) {
      latest->replaced_by = &section;
      section.replaces = latest;
    }
    latest = &section;
  }
}

}  // namespace scrutineer::model
