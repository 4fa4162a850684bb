#include "asset/sketch/sketch.hpp"

#include <algorithm>
#include <array>

#include "asset/sketch/conversion.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"

namespace scrutineer::sketch {
namespace {

const BinaryFormat* binary_format(const std::string& path, const SketchedFile& file,
                                  const FileTypes& file_types) {
  if (std::find(file.conversions.begin(), file.conversions.end(), "text") != file.conversions.end())
    return nullptr;
  const std::string extension = file_extension(path);
  for (const BinaryFormat& format : file_types.formats) {
    if (format.extension == extension) return &format;
  }
  return nullptr;
}

struct Block {
  std::string_view heading;
  Origin origin;
  std::string text;
};

std::vector<Block> split_at_headings(const std::string& name, std::string_view text) {
  constexpr std::string_view opening = "--- ";
  constexpr std::string_view closing = " ---";
  std::vector<Block> blocks;
  Origin origin{.file = name};
  for (const std::string_view row : split(text, '\n')) {
    ++origin.line;
    if (row.starts_with(opening)) {
      const std::string_view rest = trim_right(row.substr(opening.size()));
      if (!rest.ends_with(closing)) origin.fail("a heading is written as --- path ---.");
      blocks.push_back({rest.substr(0, rest.size() - closing.size()), origin});
    } else if (!blocks.empty()) {
      blocks.back().text.append(row).append("\n");
    } else if (!trim(row).empty() && !row.starts_with('#')) {
      origin.fail("only comments can stand before the first --- path --- heading.");
    }
  }
  return blocks;
}

void refuse_files_that_are_folders(const Sketch& sketch) {
  for (const auto& [path, file] : sketch) {
    const auto below = sketch.lower_bound(path + "/");
    if (below != sketch.end() && is_within(below->first, path)) {
      file.origin.fail(formatted("{} cannot be both a file and a folder.", path));
    }
  }
}

}  // namespace

std::vector<std::string> sketched_paths(std::string_view heading, const Origin& origin) {
  constexpr size_t longest_path = 1000;
  if (heading.size() > longest_path)
    origin.fail(formatted("the path is longer than {} bytes.", longest_path));
  std::vector<std::string> paths = expand_range(std::string(heading), origin);
  if (heading.empty() || confined_path(paths[0]) != paths[0]) {
    origin.fail(formatted("\"{}\" is not a plain path within the folder, such as data/car.ini.", heading));
  }
  return paths;
}

Sketch parse_sketch(const std::string& name, std::string_view text) {
  Sketch sketch;
  Budget budget;
  for (const Block& block : split_at_headings(name, text)) {
    SketchedFile file{.text = std::string(trim_right(block.text)), .origin = block.origin};
    if (!file.text.empty()) file.text += '\n';
    const std::string_view path = block.heading.substr(0, block.heading.find('|'));
    for (const std::string_view conversion : split(block.heading.substr(path.size()), '|')) {
      if (!trim(conversion).empty()) file.conversions.emplace_back(trim(conversion));
    }
    for (const std::string& each : sketched_paths(trim(path), block.origin)) {
      budget.spend(sizeof file * (1 + file.conversions.size()) + block.heading.size() + file.text.size(),
                   block.origin);
      if (!sketch.emplace(each, file).second) block.origin.fail(each + " is described twice.");
    }
  }
  return sketch;
}

std::map<std::string, std::string> build(const Sketch& sketch, std::string_view folder_name,
                                         const FileTypes& file_types) {
  refuse_files_that_are_folders(sketch);
  std::map<std::string, std::string> files;
  Budget budget;
  for (const bool archives : {false, true}) {
    for (const auto& [path, file] : sketch) {
      const BinaryFormat* format = binary_format(path, file, file_types);
      if ((format != nullptr && format->packs_others) != archives) continue;
      std::string bytes = file.text;
      if (format != nullptr) {
        const std::vector<Line> lines = parse_outline(file.text, file.origin, budget);
        bytes = format->draw({path, file.origin, lines, budget, folder_name, files});
      }
      for (const std::string& conversion : file.conversions) {
        bytes = converted(std::move(bytes), conversion, file_types.conversions, file.origin, budget);
      }
      files[path] = std::move(bytes);
    }
  }
  return files;
}

}  // namespace scrutineer::sketch
