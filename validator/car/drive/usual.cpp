#include "car/drive/usual.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "ini/formats/ini.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::drive {
namespace {

using SampleValues = std::map<std::string, std::string_view>;

/// By "file/section/key", and the first of each key by "file//key".
SampleValues read_sample() {
  constexpr std::string_view heading = "--- data/";
  SampleValues values;
  for (const EmbeddedFile& sample : embedded::samples()) {
    std::string_view file;
    std::string_view section;
    for (const formats::IniLine& line : formats::read_ini(sample.text)) {
      if (line.text.starts_with("--- ")) {
        file = line.text.starts_with(heading) ? line.text.substr(heading.size()) : "";
        file = file.substr(0, file.find(' '));
      } else if (line.kind == formats::IniLine::Kind::header) {
        section = line.name;
      } else if (line.kind == formats::IniLine::Kind::key && !file.empty()) {
        values.emplace(formatted("{}/{}/{}", file, section, line.name), line.value);
        values.emplace(formatted("{}//{}", file, line.name), line.value);
      }
    }
  }
  return values;
}

}  // namespace

std::vector<double> usual_numbers(std::string_view file, std::string_view section, std::string_view key) {
  static const SampleValues sample = read_sample();
  auto found = sample.find(formatted("{}/{}/{}", lower(file), section, key));
  if (found == sample.end()) found = sample.find(formatted("{}//{}", lower(file), key));
  std::vector<double> numbers;
  if (found == sample.end()) return numbers;
  for (const std::string_view part : split(found->second, ',')) {
    if (const auto number = formats::leading_number(part)) numbers.push_back(number->value);
  }
  return numbers;
}

}  // namespace scrutineer::drive
