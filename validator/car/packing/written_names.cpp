#include "car/packing/written_names.hpp"

#include <algorithm>
#include <cctype>

#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/lua/tokens.hpp"

namespace scrutineer::packing {
namespace {

/// "tex/${Side}_$Index.dds" becomes "tex/*_*.dds".
std::string with_wildcards(std::string_view text) {
  const auto ends_variable = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::string pattern;
  for (size_t dollar = text.find('$'); dollar != npos; dollar = text.find('$')) {
    pattern.append(text.substr(0, dollar)).append("*");
    text.remove_prefix(dollar + 1);
    text.remove_prefix(text.starts_with('{') ? std::min(text.find('}'), text.size() - 1) + 1
                                             : std::ranges::find_if(text, ends_variable) - text.begin());
  }
  return pattern.append(text);
}

void add_pieces(std::string_view text, std::string_view separators, std::vector<std::string>& paths) {
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view piece = trim(text.substr(start, end - start));
    const bool has_extension = piece.find('.') != npos && !parse_number(piece);
    if (has_extension) paths.push_back(with_wildcards(piece));
    start = end + 1;
  }
}

void read_ini_line(std::string_view line, WrittenNames& names) {
  line = trim(line.substr(0, line.find(';')));
  if (line.starts_with("//")) return;
  // A file's own name may hold brackets, commas and quotes, so the line is cut both ways.
  add_pieces(line, "=\"", names.paths);
  add_pieces(line.substr(0, line.find(" //")), "=,:\"'[]", names.paths);
  const size_t equals = line.find('=');
  if (equals == npos) return;
  const std::string key = lower(trim(line.substr(0, equals)));
  if (key == "script") names.runs_lua = true;
  if (key.ends_with("font")) names.fonts.emplace_back(trim(replace_all(line.substr(equals + 1), "\"", "")));
}

void read_lua(std::string_view code, WrittenNames& names) {
  names.runs_lua = true;
  for (const csp::Token& token : csp::read_tokens(code)) {
    if (token.kind != csp::Token::Kind::string) continue;
    const std::string text = replace_all(token.text, "\\\\", "/");
    add_pieces(text, ":", names.paths);
    names.paths.push_back(replace_all(text, ".", "/") + ".lua");  // As `require` takes it.
  }
}

}  // namespace

WrittenNames names_written_in(const model::File& file) {
  const std::string kind = file_extension(file.name());
  if (kind != "ini" && kind != "lua" && kind != "json") return {};
  std::string text(file.text().value_or(""));
  if (looks_like_utf16(text)) text = to_utf8(text);
  WrittenNames names;
  if (kind == "lua") {
    read_lua(text, names);
  } else if (kind == "json") {
    add_pieces(replace_all(text, "\\\\", "/"), "\"", names.paths);
  } else {
    for (const std::string_view line : split(text, '\n')) read_ini_line(line, names);
  }
  return names;
}

}  // namespace scrutineer::packing
