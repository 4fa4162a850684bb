#include "evo/formats/csv.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::formats {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr size_t most_csv_rows = 50'000;
constexpr size_t most_cells = 16'384;  // A spreadsheet's width, which it may fill with empty cells.
constexpr size_t most_columns = 256;
constexpr int last_header_line = 100;

/// Also drops the no-break spaces that come with text pasted from a web page.
std::string_view trim_cell(std::string_view text) {
  constexpr std::string_view no_break = "\xC2\xA0";
  text = trim(text);
  while (text.starts_with(no_break)) text = trim(text.substr(no_break.size()));
  while (text.ends_with(no_break)) text = trim(text.substr(0, text.size() - no_break.size()));
  return text;
}

class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool at_end() const { return rest_.empty(); }
  int line() const { return line_; }

  CsvRow read() {
    CsvRow row{.line = line_};
    do {
      if (row.cells.size() == most_cells) {
        throw ReadError(formatted("line {} has more than the limit of {} cells", row.line, most_cells));
      }
      row.cells.push_back(read_cell());
    } while (take(separator_));
    take('\r');
    take('\n');
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  bool take(char wanted) {
    const bool found = rest_.starts_with(wanted);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string take_until(std::string_view stops) {
    std::string text(rest_.substr(0, rest_.find_first_of(stops)));
    rest_.remove_prefix(text.size());
    return text;
  }

  std::string read_quoted() {
    std::string text;
    while (true) {
      text += take_until("\"");
      if (!take('"')) throw ReadError(formatted("the quote that opens on line {} is never closed", line_));
      if (!take('"')) break;
      text += '"';
    }
    line_ += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    return text;
  }

  std::string read_cell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    std::string text = take('"') ? read_quoted() : std::string();
    text += take_until(std::string{separator_, '\r', '\n'});
    return std::string(trim_cell(text));
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

std::string column_key(std::string_view name) {
  std::string key = lower(name);
  std::erase_if(key, [](char c) { return is_blank(c) || c == '_' || c == '-'; });
  return key;
}

/// Leaves the reader after the header.
bool find_header(RowReader& reader, const std::vector<std::string_view>& required, CsvTable& table) {
  try {
    while (!reader.at_end() && reader.line() <= last_header_line) {
      table.header = reader.read().cells;
      const auto present = [&](std::string_view name) { return table.column(name).has_value(); };
      if (std::all_of(required.begin(), required.end(), present)) return true;
    }
  } catch (const ReadError&) {
    return false;  // Quotes pair up differently under another separator.
  }
  return false;
}

void read_rows(RowReader& reader, CsvTable& table) {
  if (table.header.size() > most_columns) {
    throw ReadError(formatted("it has more than the limit of {} columns", most_columns));
  }
  while (!reader.at_end()) {
    CsvRow row = reader.read();
    if (row.cells.empty() || row.cells.front().starts_with('#') || row.cells == table.header) continue;
    if (row.cells.size() > table.header.size()) {
      throw ReadError(
          formatted("line {} has {} cells, but the header has {}; put a cell that holds the "
                    "separator in double quotes",
                    row.line, row.cells.size(), table.header.size()));
    }
    if (table.rows.size() == most_csv_rows) {
      throw ReadError(formatted("it has more than the limit of {} rows", most_csv_rows));
    }
    table.rows.push_back(std::move(row));
  }
}

CsvTable::Encoding encoding_of(std::string_view bytes) {
  using enum CsvTable::Encoding;
  if (!looks_like_utf16(bytes))
    return find_invalid_utf8(bytes) == std::string_view::npos ? utf8 : windows_1252;
  return bytes.starts_with('\xFE') || bytes.starts_with('\0') ? utf16_big : utf16_little;
}

std::string to_windows_1252(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, text.size() - skip_characters(text, 1).size());
    char byte = character.size() == 1 ? character.front() : '?';
    for (int code = 0x80; character.size() > 1 && code <= 0xFF; ++code) {
      if (to_utf8(std::string(1, static_cast<char>(code))) == character) byte = static_cast<char>(code);
    }
    bytes += byte;
    text.remove_prefix(character.size());
  }
  return bytes;
}

std::string quoted_if_needed(const std::string& cell) {
  if (cell.find_first_of(",;\t|\"\r\n") == std::string::npos) return cell;
  return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

}  // namespace

std::optional<size_t> CsvTable::column(std::string_view name) const {
  const std::string wanted = column_key(name);
  for (size_t i = 0; i < header.size(); ++i) {
    if (column_key(header[i]) == wanted) return i;
  }
  return std::nullopt;
}

std::string_view CsvTable::cell(const CsvRow& row, std::string_view name) const {
  const std::optional<size_t> index = column(name);
  return index && *index < row.cells.size() ? row.cells[*index] : std::string_view();
}

CsvTable read_csv(std::string_view bytes, const std::vector<std::string_view>& required) {
  if (bytes.starts_with("PK\x03\x04")) throw ReadError("it is a workbook; save it as CSV");
  const std::string decoded = to_utf8(bytes);
  std::string_view text = decoded;
  while (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());

  CsvTable table{.encoding = encoding_of(bytes)};
  if (const size_t end = text.find_first_of("\r\n"); end != std::string_view::npos) {
    table.line_end = text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  table.last_line_ended = text.ends_with('\n') || text.ends_with('\r');
  for (const char separator : separators) {
    RowReader reader(text, separator);
    if (!find_header(reader, required, table)) continue;
    table.separator = separator;
    read_rows(reader, table);
    return table;
  }
  throw ReadError("it has no header row with the columns " + join({required.begin(), required.end()}, ", "));
}

std::string inert_cell(std::string_view text) {
  std::string cell(trim_cell(printable(trim(text))));
  if (cell.find_first_of("=+-@#") == 0) cell.insert(0, "'");
  return cell;
}

std::string csv_addition(const CsvTable& table, const std::vector<CsvRow>& rows) {
  if (rows.empty()) return {};
  std::string text = table.last_line_ended ? "" : table.line_end;
  for (const CsvRow& row : rows) {
    std::vector<std::string> cells(row.cells.size());
    std::transform(row.cells.begin(), row.cells.end(), cells.begin(), quoted_if_needed);
    text += join(cells, {&table.separator, 1}) + table.line_end;
  }
  using enum CsvTable::Encoding;
  if (table.encoding == utf8) return text;
  return table.encoding == windows_1252 ? to_windows_1252(text) : to_utf16(text, table.encoding == utf16_big);
}

}  // namespace scrutineer::formats
