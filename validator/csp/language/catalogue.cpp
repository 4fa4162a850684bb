#include "csp/language/catalogue.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace scrutineer::csp {
namespace {

std::vector<std::string_view> words_of(std::string_view cell) {
  return cell == "-" ? std::vector<std::string_view>() : split_words(cell);
}

std::vector<Standard> read_catalogue() {
  std::vector<Standard> rows;
  for (const std::string_view line : split(embedded::csp_catalogue().front().text, '\n')) {
    const std::vector<std::string_view> cells = split(trim(line), '\t');
    if (cells.size() != 5 || cells[0] == "kind") continue;
    Standard& row = rows.emplace_back(
        Standard{cells[0], cells[1], cells[2] == "-" ? cells[1] : cells[2], {}, words_of(cells[4])});
    for (const std::string_view parameter : words_of(cells[3])) {
      const size_t equals = parameter.find('=');
      row.parameters.push_back({parameter.substr(0, equals), parameter.substr(equals + 1)});
    }
  }
  return rows;
}

}  // namespace

const std::vector<Standard>& catalogue() {
  static const std::vector<Standard> rows = read_catalogue();
  return rows;
}

const Standard* find_standard(std::string_view kind, std::string_view name) {
  const auto found = std::ranges::find_if(
      catalogue(), [&](const Standard& row) { return row.name == name && row.kind == kind; });
  return found == catalogue().end() ? nullptr : &*found;
}

std::vector<std::string_view> standard_names(std::string_view kind) {
  std::vector<std::string_view> names;
  for (const Standard& row : catalogue()) {
    if (row.kind == kind) names.push_back(row.name);
  }
  return names;
}

}  // namespace scrutineer::csp
