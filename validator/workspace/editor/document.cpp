#include "workspace/editor/document.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::workspace {
namespace {

/// Takes one character off the text, and returns its UTF-16 units.
size_t take_character(std::string_view& text) {
  const size_t before = text.size();
  text = skip_characters(text, 1);
  return before - text.size() == 4 ? 2 : 1;
}

/// What stays the same in whichever code page, and with whichever line ends, an editor shows a text.
std::string outline_of(std::string_view text) {
  std::string outline;
  for (const char c : text) {
    const char kept = static_cast<unsigned char>(c) < 0x80 ? c : '\x80';
    if (kept != '\r' && !(kept == '\x80' && outline.ends_with(kept))) outline += kept;
  }
  return outline;
}

}  // namespace

Document::Document(std::string bytes, bool shows_bom)
    : bytes_(std::move(bytes)),
      is_utf16_(looks_like_utf16(bytes_)),
      line_starts_{!shows_bom && bytes_.starts_with(utf8_bom) ? utf8_bom.size() : 0} {
  for (size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] == '\n' || (bytes_[at] == '\r' && bytes_[at + 1] != '\n')) line_starts_.push_back(at + 1);
  }
}

Position Document::position_of(size_t offset) const {
  if (is_utf16_) return {};
  offset = std::clamp(offset, line_starts_.front(), bytes_.size());
  const auto start = std::ranges::upper_bound(line_starts_, offset) - 1;
  Position position{.line = static_cast<size_t>(start - line_starts_.begin())};
  std::string_view before = std::string_view(bytes_).substr(*start, offset - *start);
  while (!before.empty() && before.front() != '\r') position.character += take_character(before);
  return position;
}

size_t Document::offset_of(Position position) const {
  if (is_utf16_) return 0;
  if (position.line >= line_starts_.size()) return bytes_.size();
  std::string_view rest = std::string_view(bytes_).substr(line_starts_[position.line]);
  for (size_t units = 0; units < position.character && !rest.empty() && rest[0] != '\r' && rest[0] != '\n';)
    units += take_character(rest);
  return bytes_.size() - rest.size();
}

bool Document::can_edit(Stretch stretch) const {
  const auto is_shown = [this](size_t offset) { return offset_of(position_of(offset)) == offset; };
  return !is_utf16_ && stretch.begin <= stretch.end && is_shown(stretch.begin) && is_shown(stretch.end) &&
         find_invalid_utf8(std::string_view(bytes_).substr(stretch.begin, stretch.end - stretch.begin)) ==
             npos;
}

std::string_view Document::line_end() const {
  const size_t feed = bytes_.find('\n');
  return feed != npos && feed > 0 && bytes_[feed - 1] == '\r' ? "\r\n" : "\n";
}

std::string as_saved(std::string_view text, std::string_view on_disk) {
  if (looks_like_utf16(on_disk)) {
    const bool big_endian = on_disk.starts_with("\xFE\xFF");
    return to_utf16(utf8_bom, big_endian) + to_utf16(text, big_endian);
  }
  const bool hides_bom = on_disk.starts_with(utf8_bom) && !text.starts_with(utf8_bom);
  std::string bytes = std::string(hides_bom ? utf8_bom : "").append(text);
  // Which code page it would save in is not known, so an old one counts only while the text is the disk's.
  if (find_invalid_utf8(on_disk) != npos && outline_of(bytes) == outline_of(on_disk))
    return std::string(on_disk);
  return bytes;
}

}  // namespace scrutineer::workspace
