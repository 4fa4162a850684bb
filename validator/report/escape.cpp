#include "report/escape.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "report/formats.hpp"

namespace scrutineer::report {

std::string console_safe(std::string_view bytes) {
  const bool plain = std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; });
  std::string text = plain ? std::string(bytes) : printable(bytes);
  if (text.find("##[") != std::string::npos) text = replace_all(text, "##[", "##\\x5B");
  // The runner skips Unicode's blanks too, so everything outside ASCII is taken for one.
  const auto first = std::find_if(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~'; });
  if (std::string_view(first, text.end()).starts_with("::")) text.replace(first, first + 1, "\\x3A");
  return text;
}

std::string unicode(std::string_view bytes) {
  return find_invalid_utf8(bytes) == std::string_view::npos ? std::string(bytes) : printable(bytes);
}

std::string sealed_json(std::string_view document) {
  return replace_all(document, "##[", "##\\u005B") + '\n';
}

std::string html_text(std::string_view bytes) {
  std::string html;
  for (const char c : printable(bytes)) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'' || c == '#') {
      html.append("&#").append(std::to_string(static_cast<int>(c))).append(";");
    } else {
      html += c;
    }
  }
  return html;
}

}  // namespace scrutineer::report
