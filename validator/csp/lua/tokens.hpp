#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scrutineer::csp {

struct Token {
  enum class Kind { name, number, string, sign };

  Kind kind = Kind::sign;
  /// A string's is without its quotes, and with its escapes as they are written.
  std::string_view text;
};

/// The tokens of LuaJIT's language, without comments. Any text gives some.
std::vector<Token> read_tokens(std::string_view code);

/// The code with all that only LuaJIT accepts replaced by something of the same length that Lua 5.2 does,
/// and with long chains cut. It is to be compiled, and never run.
std::string as_plain_lua(std::string_view code, const std::vector<Token>& tokens);

}  // namespace scrutineer::csp
