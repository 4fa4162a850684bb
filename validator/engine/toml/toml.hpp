#pragma once

#include <deque>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scrutineer {

/// A TOML value with its place in the file. It is a view, into a TomlFile or into constant data.
/// Each accessor throws a UsageError with file and line when the value is of another kind.
struct Toml {
  enum class Kind { text, number, boolean, array, table };

  Kind kind = Kind::table;
  std::string_view key;
  std::string_view file;
  int line = 0;
  std::string_view string;
  double numeric = 0;  ///< Also a boolean.
  const Toml* first_child = nullptr;
  size_t child_count = 0;

  /// In file order.
  std::span<const Toml> children() const { return {first_child, child_count}; }
  /// The same value with other children.
  Toml with(std::span<const Toml> others) const;

  std::string_view text() const;
  double number() const;
  bool boolean() const;
  std::span<const Toml> table() const {
    if (kind != Kind::table) refuse("a table");
    return children();
  }
  /// The items of an array; any other value is its own only item.
  std::span<const Toml> items() const { return kind == Kind::array ? children() : std::span(this, 1); }

  /// Inline, since the name is mostly a literal, and a start asks for tens of thousands.
  const Toml* find(std::string_view name) const {
    for (const Toml& child : table()) {
      if (child.key == name) return &child;
    }
    return nullptr;
  }
  const Toml& required(std::string_view name) const;
  std::string_view text_or(std::string_view name, std::string_view fallback = "") const;
  /// Refuses any other key, with a suggestion.
  void allow_only(std::span<const std::string_view> names) const;
  void allow_only(std::initializer_list<std::string_view> names) const { allow_only(std::span(names)); }

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void refuse(std::string_view kind_wanted) const;
};

/// Owns the values of one parsed file. It keeps toml++, which is slow to compile, in one source file.
class TomlFile {
 public:
  /// `path` is for messages. Throws UsageError with file and line.
  TomlFile(std::string_view path, std::string_view text);
  TomlFile(const TomlFile&) = delete;
  TomlFile& operator=(const TomlFile&) = delete;

  const Toml& root() const& { return root_; }
  const Toml& root() const&& = delete;

 private:
  friend class TomlConverter;

  std::deque<std::string> texts_;
  std::deque<std::vector<Toml>> children_;
  Toml root_;
};

}  // namespace scrutineer
