#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "expr/syntax.hpp"

namespace scrutineer::expr {
namespace {

constexpr bool is_name_character(char c) {
  return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

/// How tightly an operator binds.
enum Rank { disjunction, conjunction, negation, comparison, range, sum, product, tightest };

struct Operator {
  std::string_view token;
  Op op;
  Rank rank;
};

constexpr std::array<Operator, 16> operators{{{"or", Op::logical_or, disjunction},
                                              {"and", Op::logical_and, conjunction},
                                              {"==", Op::equal, comparison},
                                              {"!=", Op::unequal, comparison},
                                              {"<=", Op::at_most, comparison},
                                              {">=", Op::at_least, comparison},
                                              {"<", Op::less, comparison},
                                              {">", Op::greater, comparison},
                                              {"in", Op::in, comparison},
                                              {"like", Op::like, comparison},
                                              {"not", Op::logical_not, comparison},
                                              {"..", Op::range, range},
                                              {"+", Op::add, sum},
                                              {"-", Op::subtract, sum},
                                              {"*", Op::multiply, product},
                                              {"/", Op::divide, product}}};

class Parser {
 public:
  explicit Parser(std::string_view source) : source_(source) {}

  Term whole_expression() {
    Term node = expression();
    if (skip_blanks() < source_.size()) fail(source_[at_] == '=' ? "use == to compare" : "unexpected text");
    return node;
  }

  /// Up to the closing quote, or to the end if there is none.
  Term text(std::optional<char> quote) {
    Term whole{.op = Op::interpolation, .position = at_};
    size_t start = at_;
    const auto flush = [&](size_t end) {
      if (end > start) add(whole, {.op = Op::text, .text = source_.substr(start, end - start)});
    };
    while (at_ < source_.size() && source_[at_] != quote) {
      const char c = source_[at_++];
      if (c != '{' && c != '}') continue;
      if (at_ < source_.size() && source_[at_] == c) {
        flush(at_);
        start = ++at_;
      } else if (c == '{') {
        flush(at_ - 1);
        add(whole, expression());
        expect("}");
        start = at_;
      }
    }
    if (quote && at_ == source_.size()) fail("the quotes are not closed");
    const size_t end = quote ? at_++ : at_;
    if (whole.operands.empty())
      return {.op = Op::text, .text = source_.substr(start, end - start), .position = whole.position};
    flush(end);
    return whole;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw Error(message + ".", at_); }

  size_t skip_blanks() {
    while (at_ < source_.size() && is_blank(source_[at_])) ++at_;
    return at_;
  }

  bool accept(std::string_view token) {
    return skip_blanks() < source_.size() && source_[at_] == token.front() && accept_whole(token);
  }

  bool accept_whole(std::string_view token) {
    const size_t end = at_ + token.size();
    if (!source_.substr(at_).starts_with(token) ||
        (is_name_character(token.back()) && end < source_.size() && is_name_character(source_[end])))
      return false;
    at_ = end;
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail("expected " + std::string(token));
  }

  std::string_view name() {
    const size_t start = skip_blanks();
    while (at_ < source_.size() && is_name_character(source_[at_])) ++at_;
    return source_.substr(start, at_ - start);
  }

  void add(Term& node, Term&& operand) const {
    node.depth = std::max(node.depth, operand.depth + 1);
    if (node.depth > deepest_term) fail("the expression is too long or too deeply nested");
    if (node.operands.empty()) node.operands.reserve(2);
    node.operands.push_back(std::move(operand));
  }

  Term wrapped(Op op, Term&& operand) const {
    Term node{.op = op, .position = operand.position};
    add(node, std::move(operand));
    return node;
  }

  Term nested(Term (Parser::*rule)()) {
    if (++nesting_ > deepest_term / 2) fail("the expression is too deeply nested");
    Term node = (this->*rule)();
    --nesting_;
    return node;
  }

  const Operator* accept_operator(Rank lowest, Rank highest) {
    const char next = skip_blanks() < source_.size() ? source_[at_] : ')';
    if (next == ')' || next == ',') return nullptr;
    const auto found = std::ranges::find_if(operators, [&](const Operator& known) {
      return known.token.front() == next && known.rank >= lowest && known.rank <= highest &&
             accept_whole(known.token);
    });
    return found == operators.end() ? nullptr : &*found;
  }

  /// Operands and the operators between them, as far as those are of this rank or a higher one.
  Term chain(Rank lowest) {
    const bool is_negated = lowest <= negation && accept("not");
    Term left = is_negated ? wrapped(Op::logical_not, nested(&Parser::negated)) : unary();
    for (Rank highest = is_negated ? conjunction : product;
         const Operator* found = accept_operator(lowest, highest);) {
      const bool is_denied = found->op == Op::logical_not;
      left = wrapped(is_denied ? denied_operator() : found->op, std::move(left));
      add(left, chain(static_cast<Rank>(found->rank + 1)));
      if (is_denied) left = wrapped(Op::logical_not, std::move(left));
      highest = is_denied ? conjunction : found->rank;
    }
    return left;
  }

  /// The second word of `not in` or `not like`.
  Op denied_operator() {
    if (accept("in")) return Op::in;
    expect("like");
    return Op::like;
  }

  Term expression() { return nested(&Parser::condition_or_chain); }
  Term condition_or_chain() { return accept("if") ? condition() : chain(disjunction); }

  Term condition() {
    Term node = wrapped(Op::condition, expression());
    for (const std::string_view keyword : {"then", "else"}) {
      expect(keyword);
      add(node, expression());
    }
    return node;
  }

  Term negated() { return chain(negation); }
  Term unary() { return accept("-") ? wrapped(Op::negate, nested(&Parser::unary)) : postfix(); }

  Term postfix() {
    Term node = primary();
    for (;;) {
      if (accept("[")) {
        node = wrapped(Op::index, std::move(node));
        add(node, expression());
        expect("]");
      } else if (!source_.substr(at_).starts_with("..") && accept(".")) {
        node = wrapped(Op::member, std::move(node));
        node.position = at_;
        node.text = name();
        if (node.text.empty()) fail("expected the name of a field");
        if (accept("(")) {
          node.op = Op::method;
          items(node, ")");
        }
      } else {
        return node;
      }
    }
  }

  void items(Term& node, std::string_view close) {
    while (!accept(close)) {
      add(node, expression());
      if (!accept(",")) return expect(close);
    }
  }

  /// `x in list: body`, as against `x in list` as a plain argument.
  void arguments(Term& call) {
    if (accept(")")) return;
    call.operands.reserve(3);
    Term head = expression();
    if (head.op == Op::in && head.operands[0].op == Op::name && accept(":")) {
      call.binder = head.operands[0].text;
      add(call, std::move(head.operands[1]));
      add(call, expression());
      return expect(")");
    }
    add(call, std::move(head));
    accept(",") ? items(call, ")") : expect(")");
  }

  Term number() {
    const size_t start = at_;
    const auto digit_at = [this](size_t at) { return at < source_.size() && is_digit(source_[at]); };
    while (digit_at(at_) || (digit_at(at_ + 1) && (source_[at_] == '.' || source_[at_] == '_'))) ++at_;
    const std::optional<double> value =
        parse_number(replace_all(source_.substr(start, at_ - start), "_", ""));
    if (!value) fail("this is not a number");
    return {.op = Op::number, .number = *value, .position = start};
  }

  Term primary() {
    if (skip_blanks() < source_.size() && is_digit(source_[at_])) return number();
    if (accept("\"") || accept("'")) return text(source_[at_ - 1]);
    return accept("(") ? bracketed() : list_or_name();
  }

  Term bracketed() {
    Term node = expression();
    expect(")");
    return node;
  }

  Term list_or_name() {
    Term node{.position = at_};
    if (accept("[")) {
      node.op = Op::list;
      items(node, "]");
    } else if ((node.text = name()).empty()) {
      fail("expected a value");
    } else if (node.text == "true" || node.text == "false") {
      node.number = node.text == "true" ? 1 : 0;
    } else {
      node.op = accept("(") ? Op::call : Op::name;
      if (node.op == Op::call) arguments(node);
    }
    return node;
  }

  std::string_view source_;
  size_t at_ = 0;
  int nesting_ = 0;
};

}  // namespace

Term parse_expression(std::string_view source) { return Parser(source).whole_expression(); }

Term parse_template(std::string_view source) { return Parser(source).text(std::nullopt); }

}  // namespace scrutineer::expr
