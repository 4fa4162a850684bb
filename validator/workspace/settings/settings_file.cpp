#include "workspace/settings/settings_file.hpp"

#include <ini.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::workspace {
namespace {

/// The room that inih wants after a line.
constexpr int line_end_bytes = 3;

/// Hands inih one line at a time, since inih neither tells its handler the line nor refuses a long one.
/// Nothing is thrown from the callbacks, which are called from C.
struct Reader {
  std::string_view rest;
  Setting current;
  std::vector<Setting> settings;
  std::string problem;

  static char* next_line(char* buffer, int size, void* self) {
    Reader& reader = *static_cast<Reader*>(self);
    if (reader.rest.empty()) return nullptr;
    const size_t end = std::min(reader.rest.find_first_of("\r\n"), reader.rest.size());
    // Trimmed, because inih takes an indented line for more of the value above it.
    std::string_view line = trim(reader.rest.substr(0, end));
    reader.rest.remove_prefix(end);
    reader.rest.remove_prefix(reader.rest.starts_with("\r\n") ? 2 : std::min<size_t>(1, reader.rest.size()));
    ++reader.current.line;
    // inih knows # as a comment only at the start of a line, and would take a later one for part of a value.
    line = line.starts_with(';') || line.starts_with('#') ? "" : line.substr(0, line.find(" # "));

    const size_t longest = static_cast<size_t>(size) - line_end_bytes;
    if (line.size() > longest) {
      reader.problem = formatted("this line has {} bytes, and at most {} can be read.", line.size(), longest);
    } else if (line.find('\0') != std::string_view::npos) {
      reader.problem = "this line holds a zero byte, so the file is not text.";
    }
    if (!reader.problem.empty()) return nullptr;
    buffer[line.copy(buffer, line.size())] = '\0';
    return buffer;
  }

  static int add(void* self, const char* section, const char* key, const char* value) {
    Reader& reader = *static_cast<Reader*>(self);
    Setting& setting = reader.settings.emplace_back(reader.current);
    setting.section = trim(section);
    setting.key = key;
    setting.value = std::string_view(value).starts_with(';') ? "" : value;
    return 1;
  }
};

}  // namespace

void Setting::refuse(std::string_view reason) const {
  throw UsageError(formatted("{}:{}: {}", shown_file, line, reason));
}

std::vector<Setting> parse_settings(const std::string& file, const std::string& shown_file,
                                    std::string_view bytes) {
  // Text that is pasted from a web page can have no-break spaces.
  const std::string text = replace_all(to_utf8(bytes), "\u00A0", " ");
  Reader reader{.rest = text, .current = {.file = file, .shown_file = shown_file}};
  if (reader.rest.starts_with(utf8_bom)) reader.rest.remove_prefix(utf8_bom.size());
  // Debian's inih takes its longest line at run time. This is the longest path that Windows has.
  [[maybe_unused]] static const int longest_line = ini_max_line = 32'767 + line_end_bytes;
  const int bad_line = ini_parse_stream(Reader::next_line, &reader, Reader::add, &reader);
  if (bad_line != 0) {
    Setting{.shown_file = shown_file, .line = bad_line}.refuse(
        "expected `key = value`, `[section]` or `; a comment`.");
  }
  if (!reader.problem.empty()) reader.current.refuse(reader.problem);
  return std::move(reader.settings);
}

}  // namespace scrutineer::workspace
