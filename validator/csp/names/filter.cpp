#include "csp/names/filter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

/// From the loosest to the tightest.
constexpr std::array<std::pair<std::string_view, Filter::Kind>, 3> operators{
    {{"|,", Filter::Kind::any}, {"^", Filter::Kind::either}, {"&", Filter::Kind::all}}};

Filter named(std::string_view text) {
  const size_t at = text.rfind('@');
  const std::string_view suffix = at == npos ? "" : text.substr(at + 1);
  if (at == 0 || suffix.empty() || suffix[0] < 'A' || suffix[0] > 'H' ||
      (suffix.size() > 1 && suffix[1] != '='))
    return {.pattern = text};
  return {.pattern = text.substr(0, at), .lod = suffix[0]};
}

class Parser {
 public:
  Parser(std::string_view text, const Patterns& properties) : rest_(text), properties_(properties) {}

  ParsedFilter parse() {
    Filter filter = operand(false);
    // `{ a } & b` is not documented, but can mean only one thing.
    if (!trim(rest_).empty() && flaw_.empty()) filter = continued(std::move(filter));
    return {std::move(filter), flaw_};
  }

 private:
  Filter continued(Filter first) {
    for (const auto& [signs, kind] : operators) {
      if (!take(signs)) continue;
      Filter joined{.kind = kind, .parts = {std::move(first), chain(0)}};
      if (!trim(rest_).empty()) fail("it closes a bracket that it never opened");
      return joined;
    }
    fail("text follows its closing brace");
    return first;
  }

  void fail(std::string_view flaw) {
    if (flaw_.empty()) flaw_ = flaw;
    rest_ = {};
  }

  bool take(std::string_view signs) {
    rest_ = trim(rest_);
    if (rest_.empty() || signs.find(rest_.front()) == npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Filter chain(size_t level) {
    if (level == operators.size()) return operand(true);
    Filter joined{.kind = operators[level].second};
    do {
      joined.parts.push_back(chain(level + 1));
      // People leave a comma at the end of a list.
    } while (take(operators[level].first) && !(level == 0 && trim(rest_).starts_with('}')));
    if (joined.parts.size() == 1) return std::move(joined.parts.front());
    return joined;
  }

  /// Outside braces, only a brace at the start is special.
  Filter operand(bool in_braces) {
    if (++depth_ > limits::depth) fail("it is nested too deeply");
    Filter filter;
    if (take("{")) {
      filter = chain(0);
      if (!take("}")) fail("its brace is never closed");
    } else if (in_braces && take("(")) {
      filter = chain(0);
      if (!take(")")) fail("a bracket in it is never closed");
    } else if (in_braces && take("!")) {
      filter = {.kind = Filter::Kind::negation, .parts = {operand(true)}};
    } else {
      filter = term(in_braces);
    }
    --depth_;
    return filter;
  }

  Filter term(bool in_braces) {
    const std::string_view word = rest_.substr(0, rest_.substr(0, 32).find(':'));
    if (word.size() == rest_.size() || std::ranges::find(properties_, word) == properties_.end())
      return named(text(in_braces));
    rest_.remove_prefix(word.size() + 1);
    Filter filter{.kind = Filter::Kind::property, .property = word};
    if (word == "parent" || word == "child" || trim(rest_).starts_with('{')) {
      filter.parts.push_back(operand(in_braces));
    } else {
      filter.pattern = text(in_braces);
    }
    return filter;
  }

  std::string_view text(bool in_braces) {
    if (!in_braces) return trim(std::exchange(rest_, {}));
    const std::string_view quote = trim(rest_).substr(0, 1);
    if (take("\"'")) {
      const std::string_view name = rest_.substr(0, rest_.find(quote));
      rest_.remove_prefix(name.size());
      if (!take(quote)) fail("a quote in it is never closed");
      return name;
    }
    // Brackets that open within a name belong to it.
    size_t end = 0;
    for (int open = 0; end < rest_.size() && std::string_view("&|^,}").find(rest_[end]) == npos; ++end) {
      open += rest_[end] == '(' ? 1 : rest_[end] == ')' ? -1 : 0;
      if (open < 0) break;
    }
    const std::string_view name = trim(rest_.substr(0, end));
    rest_.remove_prefix(end);
    if (name.empty()) fail(rest_.empty() ? "its brace is never closed" : "an operator in it lacks a name");
    return name;
  }

  std::string_view rest_;
  const Patterns& properties_;
  std::string_view flaw_;
  size_t depth_ = 0;
};

}  // namespace

ParsedFilter parse_filter(std::string_view text, const Patterns& properties) {
  return Parser(text, properties).parse();
}

}  // namespace scrutineer::csp
