#include "car/facts/assign.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "ini/model/script.hpp"

namespace scrutineer::facts {
namespace {

using Text = std::string_view;

Text newline_of(const model::File& file) {
  return file.text().value_or("").find("\r\n") == Text::npos ? "\n" : "\r\n";
}

}  // namespace

std::optional<expr::Replacement> assign_in_section(const void* section, Text name, Text value) {
  const auto& within = *static_cast<const model::Section*>(section);
  const model::File& file = within.script->file;
  if (!within.live()) return std::nullopt;
  if (const model::Key* key = within.find(name))
    return expr::Replacement{file.location(key->value(), key->line->number), std::string(value)};
  const Text header = within.line->text;
  const Text line_end = header.substr(header.find_last_not_of("\r\n") + 1, 0);
  return expr::Replacement{file.location(line_end, within.line->number),
                           formatted("{}{}={}", newline_of(file), name, value)};
}

std::optional<expr::Replacement> assign_in_script(const void* script, Text name, Text value) {
  const auto& within = *static_cast<const model::Script*>(script);
  const size_t slash = name.rfind('/');
  if (slash == Text::npos || within.sections.empty()) return std::nullopt;
  if (const model::Section* section = within.find(name.substr(0, slash)))
    return assign_in_section(section, name.substr(slash + 1), value);
  const formats::IniLine& first = *within.sections.front().line;
  const Text line_start = first.text.substr(first.text.starts_with(utf8_bom) ? utf8_bom.size() : 0, 0);
  return expr::Replacement{within.file.location(line_start, first.number),
                           formatted("[{0}]{3}{1}={2}{3}{3}", name.substr(0, slash), name.substr(slash + 1),
                                     value, newline_of(within.file))};
}

}  // namespace scrutineer::facts
