#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "report/escape.hpp"
#include "report/formats.hpp"
#include "report/json_finding.hpp"
#include "report/specs_formats.hpp"

// The forms that programs read. Both hold the same numbers.
namespace scrutineer::report {
namespace {

/// Seven digits are all that the game's own numbers have.
Json figure_of(const Spec& spec) {
  if (!spec.number) return spec.text.empty() ? Json() : Json(spec.text);
  constexpr double largest_whole = 1e15;
  const double number = *spec.number == std::floor(*spec.number)
                            ? *spec.number
                            : parse_number(formatted("{:.7g}", *spec.number)).value_or(*spec.number);
  const bool is_whole = number == std::floor(number) && std::abs(number) < largest_whole;
  return is_whole ? Json(static_cast<int64_t>(number)) : Json(number);
}

Json texts_of(const std::vector<std::string>& texts) {
  Json array = Json::array();
  for (const std::string& text : texts) array.push_back(unicode(text));
  return array;
}

/// An apostrophe keeps a spreadsheet from running what follows. Many split cells at a semicolon too.
std::string text_cell(std::string_view bytes) {
  std::string cell;
  bool starts_cell = true;
  for (const char c : console_safe(bytes)) {
    if (starts_cell && std::string_view("=+-@").find(c) != std::string_view::npos) cell += '\'';
    starts_cell = c == ';' || (starts_cell && (c == ' ' || c == '"'));
    cell.append(c == '"' ? 2 : 1, c);
  }
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

std::string specs_csv(const SpecSheet& sheet) {
  std::string csv = "name";
  for (const Spec& spec : sheet.cars.front().specs) csv.append(",").append(spec.name);
  csv += ",path,remarks\r\n";
  for (const CarSpecs& car : sheet.cars) {
    csv += text_cell(car.name);
    for (const Spec& spec : car.specs)
      csv.append(",").append(spec.number ? figure_of(spec).dump() : text_cell(spec.text));
    csv += formatted(",{},{}\r\n", text_cell(car.path), text_cell(join(car.remarks, " ")));
  }
  // Excel needs the mark to take a file for UTF-8, while many scripts trip over it.
  const bool is_ascii = std::ranges::all_of(csv, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return is_ascii ? csv : std::string(utf8_bom) + csv;
}

std::string specs_json(const SpecSheet& sheet) {
  Json cars = Json::array();
  for (const CarSpecs& car : sheet.cars) {
    Json row{{"name", unicode(car.name)}, {"path", unicode(car.path)}};
    for (const Spec& spec : car.specs) row[std::string(spec.name)] = figure_of(spec);
    row["remarks"] = texts_of(car.remarks);
    cars.push_back(std::move(row));
  }
  const Json json{{"schema_version", 1}, {"remarks", texts_of(sheet.remarks)}, {"cars", std::move(cars)}};
  return sealed_json(json.dump(2));
}

}  // namespace scrutineer::report
