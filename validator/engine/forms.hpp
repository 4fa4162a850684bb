#pragma once

#include <utility>
#include <vector>

#include "engine/toml/toml.hpp"
#include "expr/syntax.hpp"

namespace scrutineer::engine {

/// Reads the lists and cases of a pack as the one expression that they stand for, so that nothing after the
/// parser knows of them. Throws expr::Error for a fault in a text, and UsageError for one in the TOML.
class FormReader {
 public:
  /// An expression, `all` or `any` of several, or a list of cases.
  expr::Term value(const Toml& source);
  /// The same, but a list is of conditions that must all hold.
  expr::Term condition(const Toml& source);
  /// A rule's `require` and `forbid`.
  expr::Term requirement(const Toml& rule);
  /// A text with expressions in braces, or a list of sentences.
  expr::Term message(const Toml& source);

  /// The text in which the position of an expr::Error lies, and the position within it.
  std::pair<const Toml*, size_t> locate(size_t position) const;

 private:
  expr::Term parse(const Toml& text, expr::Term (*parser)(std::string_view));
  expr::Term joined(const Toml& list, expr::Op op);
  /// Takes cases from the front of `rest`, up to the first that has no `when`.
  expr::Term cases(std::span<const Toml>& rest, bool are_sentences);

  /// Positions count through all the texts read. Each is here with its first.
  std::vector<std::pair<const Toml*, size_t>> texts_;
  size_t end_ = 0;
};

}  // namespace scrutineer::engine
