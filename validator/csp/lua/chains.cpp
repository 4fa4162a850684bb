#include "csp/lua/chains.hpp"

namespace scrutineer::csp {
namespace {

/// Longer than what people write, so that Lua's messages quote their words.
constexpr size_t longest_chain = 200;
constexpr size_t longest_luajit_jump = 0x8000;

/// A block, or a pair of brackets.
struct Block {
  /// Null unless an `elseif` may follow.
  const Token* open_if = nullptr;
  size_t branches = 0;
  size_t least_instructions = 0;
  /// Of the expression so far.
  size_t operators = 0;
};

bool is_variable(const Token& token) {
  const std::string_view word = token.text;
  return token.kind == Token::Kind::name && word != "true" && word != "false" && word != "nil" &&
         word != "not";
}

/// Not a half of `==`, `~=`, `<=` or `>=`.
bool is_assignment(const std::vector<Token>& tokens, size_t index) {
  const auto compares = [&](size_t at) {
    return at < tokens.size() && tokens[at].kind == Token::Kind::sign &&
           tokens[at].text.find_first_of("=~<>") == 0;
  };
  return !compares(index - 1) && !compares(index + 1);
}

}  // namespace

LongChains find_long_chains(const std::vector<Token>& tokens) {
  LongChains chains;
  std::vector<Block> nests(1);
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const std::string_view word = token.text;
    Block& nest = nests.back();
    const auto close = [&] {
      if (nests.size() > 1) nests.pop_back();
    };
    if (token.kind == Token::Kind::sign) {
      const char sign = word.front();
      if (sign == ',' || sign == ';' || (sign == '=' && is_assignment(tokens, i))) nest.operators = 0;
      if (sign == '(' || sign == '[' || sign == '{') nests.emplace_back();
      if (sign == ')' || sign == ']' || sign == '}') close();
    } else if (token.kind != Token::Kind::name) {
      continue;
    } else if (word == "and" || word == "or") {
      if (++nest.operators > longest_chain) chains.cuts.push_back(&token);
    } else if (word == "elseif" && nest.open_if != nullptr) {
      nest.operators = 0;
      if (++nest.branches % longest_chain == 0) chains.cuts.push_back(&token);
      // A jump to the end, and for a condition that is no constant, a test and a jump to the next branch.
      nest.least_instructions += i + 1 < tokens.size() && is_variable(tokens[i + 1]) ? 3 : 1;
      if (nest.least_instructions > longest_luajit_jump && chains.too_long == nullptr)
        chains.too_long = nest.open_if;
    } else if (word == "else") {
      nest = {};
    } else if (word == "if" || word == "do" || word == "repeat" || word == "function") {
      if (word != "function") nest.operators = 0;
      nests.push_back({.open_if = word == "if" ? &token : nullptr});
    } else if (word == "end" || word == "until") {
      close();
    }
  }
  return chains;
}

}  // namespace scrutineer::csp
