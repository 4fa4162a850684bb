#include "csp/language/source.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/language/repeats.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

constexpr std::string_view inline_image = "data:image/png;base64,";

constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

/// A name in capitals, and then a number.
bool looks_like_key(std::string_view line) {
  constexpr size_t shortest = 3;
  const size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_.0123456789");
  const size_t value = line.find_first_not_of(" \t:", end);
  return value != npos && value > end && end >= shortest && line.front() >= 'A' && is_digit(line[value]) &&
         line.find_first_not_of("0123456789.,- \t", value) == npos;
}

class Scanner {
 public:
  Scanner(Source& source, std::string_view text) : source_(source), text_(text) {}

  void scan() {
    for (at_ = text_.starts_with(utf8_bom) ? utf8_bom.size() : 0; at_ < text_.size(); ++at_) {
      const char c = text_[at_];
      if (is_space(c)) continue;
      if (c == '\n' && (start_ == npos || text_[end_ - 1] != '\\')) {
        finish_line();
      } else if (c == ';' || (c == '/' && text_.substr(at_).starts_with("//"))) {
        finish_line();
        at_ = line_end();
      } else if (c == '[') {
        read_header();
      } else if (c == '=') {
        if (key_.empty() && start_ != npos && has_section_) key_ = take();
      } else {
        read_text(c);
      }
    }
    finish_line();
  }

 private:
  size_t line_end() const { return std::min(text_.find('\n', at_), text_.size()); }

  std::string_view take() {
    const std::string_view taken = start_ == npos ? "" : text_.substr(start_, end_ - start_);
    start_ = npos;
    return taken;
  }

  void add(Statement statement) {
    if (source_.statements.size() == limits::statements)
      throw ReadError(formatted("it has more than {} sections and keys", limits::statements));
    statement.source = &source_;
    statement.header = header_;
    source_.statements.push_back(std::move(statement));
  }

  void note(ProblemKind kind, size_t statement, std::string_view text) {
    constexpr size_t most = 1'000;
    if (source_.warnings.size() < most) source_.warnings.push_back({kind, statement, text});
  }

  void finish_line() {
    const std::string_view value = take();
    if (!key_.empty()) {
      add({.key = key_, .value = value.empty() ? key_.substr(key_.size()) : value});
      if (cut_by_bracket_) note(ProblemKind::bracket_in_value, cut_by_bracket_ - 1, header_);
      cut_by_bracket_ = 0;
    } else if (!value.empty() && after_comma_ && is_name_character(value.front())) {
      note(ProblemKind::lost_line, source_.statements.size() - 1, value);
    } else if (has_section_ && looks_like_key(value)) {
      note(ProblemKind::no_equals, source_.statements.size() - 1, value);
    } else if (!has_section_ && value.find('=') != npos &&
               source_.keys_without_section.size() < limits::statements) {
      source_.keys_without_section.push_back(value);
    }
    // An empty line parts a list from whatever follows it.
    after_comma_ = !key_.empty() && value.ends_with(',');
    key_ = {};
  }

  void read_header() {
    const bool in_value = !key_.empty();
    finish_line();
    cut_by_bracket_ = in_value ? source_.statements.size() : 0;
    after_comma_ = false;
    const size_t close = std::min(text_.find(']', at_), text_.size());
    header_ = text_.substr(at_ + 1, close - at_ - 1);
    if (const size_t wrap = header_.find('\n'); wrap != npos && header_.find_first_of("=[") != npos)
      note(ProblemKind::open_header, source_.statements.size(), trim_right(header_.substr(0, wrap)));
    add({.is_header = true, .cuts_value = in_value});
    has_section_ = true;
    at_ = close;
  }

  /// At the start of the value or after a comma, with at most a `$` between.
  bool quote_opens() const {
    if (start_ == npos) return true;
    std::string_view before = text_.substr(start_, end_ - start_);
    if (before.ends_with('$')) before.remove_suffix(1);
    while (!before.empty() && is_space(before.back())) before.remove_suffix(1);
    return before.empty() || (before.ends_with(',') && !is_escaped(start_ + before.size() - 1));
  }

  bool is_escaped(size_t place) const { return text_[place - 1] == '\\' && text_[place - 2] != '\\'; }

  void read_text(char c) {
    const bool opens = is_quote(c) && !key_.empty() && quote_opens();
    const bool starts = start_ == npos;
    if (starts) start_ = at_;
    end_ = at_ + 1;
    if (starts && c == inline_image.front() && text_.substr(at_).starts_with(inline_image)) {
      at_ += trim_right(text_.substr(at_, line_end() - at_)).size() - 1;
      end_ = at_ + 1;
    } else if (opens) {
      read_quoted(c);
    }
  }

  void read_quoted(char quote) {
    size_t close = text_.find(quote, at_ + 1);
    while (close != npos && is_escaped(close)) close = text_.find(quote, close + 1);
    if (close == npos || swallows_sections(close))
      note(ProblemKind::open_quote, source_.statements.size(),
           trim_right(text_.substr(at_, line_end() - at_)));
    if (close != npos) end_ = close + 1;
    at_ = close == npos ? text_.size() : close;
  }

  /// The quote was left open, and is closed by one that was meant for something further down.
  bool swallows_sections(size_t close) const {
    const std::string_view inside = text_.substr(at_, close - at_);
    const size_t next = text_.find_first_not_of(" \t\r", close + 1);
    const bool ends_item = next == npos || std::string_view(",;\n\\/").find(text_[next]) != npos;
    return !ends_item && inside.find('\n') != npos;
  }

  Source& source_;
  const std::string_view text_;
  size_t at_ = 0;
  /// The text read since the last key or line end, without the blanks around it.
  size_t start_ = npos;
  size_t end_ = 0;
  std::string_view header_;
  std::string_view key_;
  bool has_section_ = false;
  bool after_comma_ = false;
  /// One more than the index of the statement whose value the current header cut short.
  size_t cut_by_bracket_ = 0;
};

class Splitter {
 public:
  Splitter(std::string_view value, const Statement* statement, bool is_call)
      : value_(value), statement_(statement), is_call_(is_call) {}

  Value split() {
    for (at_ = 0; at_ < value_.size() && items_.size() <= limits::items; ++at_) {
      const char c = value_[at_];
      if (c == '\\' && read_escape()) continue;
      if (is_quote(c)) {
        read_quote(c);
      } else if (c == ',' && quote_ == 0) {
        finish_item();
      } else if (is_space(c) || (c == '$' && is_quote(ahead(1)))) {
        if (!item_.text.empty() && (c != '\r' || ahead(1) != '\n')) blanks_ += c;
      } else {
        append(c == '$' && after_single_quote_ && quote_ == 0 ? plain_dollar : c);
      }
    }
    finish_item();
    return std::move(items_);
  }

 private:
  char ahead(size_t count) const { return at_ + count < value_.size() ? value_[at_ + count] : '\0'; }

  void append(char c) {
    if (first_ == npos) first_ = at_;
    last_ = at_;
    if (!blanks_.empty()) item_.text += std::exchange(blanks_, {});
    item_.text += c;
  }

  bool read_escape() {
    const char next = ahead(1);
    if (next == '\n' || (next == '\r' && ahead(2) == '\n')) {
      item_.text += std::exchange(blanks_, {});
      at_ += next == '\r' ? 2 : 1;
      return true;
    }
    const bool is_itself = next == ',' || (is_quote(next) && (item_.text.empty() || quote_ != 0));
    const size_t control = quote_ == '"' && !in_expression_ ? std::string_view("ntr").find(next) : npos;
    if (!is_itself && control == npos) return false;
    ++at_;
    append(is_itself ? next : "\n\t\r"[control]);
    return true;
  }

  void read_quote(char c) {
    if (quote_ == c) {
      close_quote();
    } else if (quote_ == 0 && (is_call_ || item_.text.empty())) {
      quote_ = c;
      in_expression_ = at_ > 0 && value_[at_ - 1] == '$';
      after_single_quote_ = after_single_quote_ || c == '\'';
      blanks_.clear();
    } else {
      append(c);
    }
  }

  void close_quote() {
    const size_t next = value_.find_first_not_of(" \t\r\\", at_ + 1);
    if (next == npos || value_[next] == ',') {
      item_.is_expression = in_expression_;
    } else {
      item_.text += quote_;
      openings_ += quote_;
      if (in_expression_) openings_ += '$';
    }
    blanks_.clear();
    quote_ = 0;
    in_expression_ = false;
  }

  void finish_item() {
    item_.text.insert(item_.text.begin(), openings_.rbegin(), openings_.rend());
    openings_.clear();
    item_.origin = {statement_, first_ == npos ? value_.substr(std::min(at_, value_.size()), 0)
                                               : value_.substr(first_, last_ + 1 - first_)};
    items_.push_back(std::exchange(item_, {}));
    blanks_.clear();
    first_ = npos;
  }

  const std::string_view value_;
  const Statement* const statement_;
  const bool is_call_;
  Value items_;
  Item item_;
  /// They count only if more of the item follows.
  std::string blanks_;
  /// Of quotes that turned out to be text. They go in front of the whole item, the last first.
  std::string openings_;
  size_t at_ = 0;
  size_t first_ = npos;
  size_t last_ = 0;
  char quote_ = 0;
  bool in_expression_ = false;
  bool after_single_quote_ = false;
};

}  // namespace

Source::Source(const model::File& read_from, std::string_view text, bool belongs_to_game)
    : file(read_from), in_game(belongs_to_game) {
  // CSP finds nothing that it knows among the zero bytes.
  if (!looks_like_utf16(text)) Scanner(*this, text).scan();
  if (!in_game) std::ranges::copy(find_repeats(statements), std::back_inserter(warnings));
}

const Value& Statement::items() const {
  if (split.empty()) split = split_items(value, this, key.starts_with('@'));
  return split;
}

Value split_items(std::string_view value, const Statement* statement, bool is_call) {
  if (value.starts_with(inline_image) || value.find_first_of(",\\\"'\r") == npos)
    return {{std::string(value), {statement, value}}};
  return Splitter(value, statement, is_call).split();
}

bool is_true(const Value& value) { return !value.empty() && is_true(value.front().text); }

}  // namespace scrutineer::csp
