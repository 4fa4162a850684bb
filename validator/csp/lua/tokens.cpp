#include "csp/lua/tokens.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "csp/lua/chains.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {
namespace {

using Kind = Token::Kind;

/// LuaJIT takes any letter of UTF-8 in a name.
bool is_word_character(char c) { return is_name_character(c) || static_cast<unsigned char>(c) >= 0x80; }

/// The length of `[[` or `[==[` at the start of the text, or 0.
size_t long_bracket(std::string_view text) {
  const size_t second = text.starts_with('[') ? text.find_first_not_of('=', 1) : npos;
  return second != npos && text[second] == '[' ? second + 1 : 0;
}

std::string_view take(std::string_view& code, size_t length) {
  const std::string_view taken = code.substr(0, length);
  code.remove_prefix(taken.size());
  return taken;
}

std::string_view take_long_string(std::string_view& code) {
  const size_t bracket = take(code, long_bracket(code)).size();
  const std::string_view text = take(code, code.find("]" + std::string(bracket - 2, '=') + "]"));
  take(code, bracket);
  return text;
}

std::string_view take_quoted(std::string_view& code) {
  const char quote = take(code, 1).front();
  size_t end = 0;
  while (end < code.size() && code[end] != quote) end += code[end] == '\\' ? 2 : 1;
  const std::string_view text = take(code, end);
  take(code, 1);
  return text;
}

std::string_view take_number(std::string_view& code) {
  const char exponent = lower(code.substr(0, 2)) == "0x" ? 'p' : 'e';
  size_t end = 1;
  while (end < code.size() &&
         (is_name_character(code[end]) || code[end] == '.' ||
          ((code[end] == '-' || code[end] == '+') && to_lower(code[end - 1]) == exponent)))
    ++end;
  return take(code, end);
}

/// 1LL, 0xFFULL, 2i and 0b101.
bool is_luajit_number(std::string_view written) {
  std::string number = lower(written);
  const size_t suffix = number.ends_with("ull") || number.ends_with("llu") ? 3
                        : number.ends_with("ll")                           ? 2
                                                 : static_cast<size_t>(number.ends_with('i'));
  number.resize(number.size() - suffix);
  if (number.starts_with("0b")) return number.size() > 2 && number.find_first_not_of("01", 2) == npos;
  if (number.starts_with("0x")) return suffix > 0 && number.find_first_not_of("0123456789abcdef", 2) == npos;
  return suffix == 1 ? parse_number(number).has_value() : suffix > 0 && std::ranges::all_of(number, is_digit);
}

}  // namespace

std::vector<Token> read_tokens(std::string_view code) {
  std::vector<Token> tokens;
  while (!code.empty()) {
    const char c = code.front();
    if (is_blank(c)) {
      take(code, 1);
    } else if (code.starts_with("--")) {
      take(code, 2);
      long_bracket(code) > 0 ? take_long_string(code) : take(code, code.find_first_of("\r\n"));
    } else if (long_bracket(code) > 0) {
      tokens.push_back({Kind::string, take_long_string(code)});
    } else if (c == '"' || c == '\'') {
      tokens.push_back({Kind::string, take_quoted(code)});
    } else if (is_digit(c) || (c == '.' && code.size() > 1 && is_digit(code[1]))) {
      tokens.push_back({Kind::number, take_number(code)});
    } else if (is_word_character(c)) {
      tokens.push_back(
          {Kind::name, take(code, std::ranges::find_if_not(code, is_word_character) - code.begin())});
    } else {
      tokens.push_back({Kind::sign, take(code, code.starts_with("..") ? 2 : 1)});
    }
  }
  return tokens;
}

std::string as_plain_lua(std::string_view code, const std::vector<Token>& tokens) {
  std::string plain(code);
  for (const Token& token : tokens) {
    char* text = plain.data() + (token.text.data() - code.data());
    if (token.kind == Kind::number && is_luajit_number(token.text)) {
      std::fill_n(text, token.text.size(), '0');
    } else if (token.kind == Kind::name) {
      std::replace_if(
          text, text + token.text.size(), [](char c) { return !is_name_character(c); }, '_');
    } else if (token.kind == Kind::string) {
      for (size_t at = token.text.find("\\u{"); at != npos; at = token.text.find("\\u{", at + 1))
        text[at + 1] = 'n';
    }
  }
  for (const Token* cut : find_long_chains(tokens).cuts) {
    const std::string_view other = cut->text == "elseif" ? "end if" : "== ";
    other.copy(plain.data() + (cut->text.data() - code.data()), cut->text.size());
  }
  return plain;
}

}  // namespace scrutineer::csp
