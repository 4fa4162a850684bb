#include "asset/sketch/text_edits.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace scrutineer::sketch {
namespace {

struct LineBlock {
  size_t begin = 0;
  size_t end = 0;  ///< After its last line that is not blank.
  size_t child_indent = 0;
};

size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(' '), line.size()); }

std::optional<LineBlock> find_block(std::string_view text, std::string_view start, size_t from) {
  std::optional<LineBlock> block;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).empty()) continue;
    const auto begin = static_cast<size_t>(line.data() - text.data());
    if (!block) {
      if (begin < from || !line.substr(indent_of(line)).starts_with(start)) continue;
      block = {.begin = begin, .child_indent = line.starts_with('[') ? 0 : indent_of(line) + 2};
    } else if (line.starts_with('[') || indent_of(line) < block->child_indent) {
      break;
    }
    block->end = std::min(begin + line.size() + 1, text.size());
  }
  return block;
}

}  // namespace

std::optional<std::string> without_block(std::string_view text, std::string_view start, size_t from) {
  const std::optional<LineBlock> block = find_block(text, start, from);
  if (!block) return std::nullopt;
  return std::string(text).erase(block->begin, block->end - block->begin);
}

std::optional<std::string> with_lines_in_block(std::string_view text, std::string_view start,
                                               std::string_view lines, size_t from) {
  const std::optional<LineBlock> block = find_block(text, start, from);
  if (!block) return std::nullopt;
  std::string added = text[block->end - 1] == '\n' ? "" : "\n";
  for (const std::string_view line : split(trim_right(lines), '\n')) {
    added.append(std::min(block->child_indent, widest_indent), ' ').append(line).append("\n");
  }
  return std::string(text).insert(block->end, added);
}

}  // namespace scrutineer::sketch
