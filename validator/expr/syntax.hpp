#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "expr/step.hpp"

namespace scrutineer::expr {

class Table;

/// Bounds the stack of all that walks a term.
inline constexpr int deepest_term = 100;

enum class Op {
  // From the parser.
  boolean,
  number,
  text,
  interpolation,
  list,
  name,
  call,
  member,
  method,
  index,
  condition,
  logical_or,
  logical_and,
  logical_not,
  negate,
  add,
  subtract,
  multiply,
  divide,
  range,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  in,
  like,
  // The checker turns names, calls, members and methods into these.
  variable,
  param,
  table,
  field,
  cached_field,
  function,
  defined,
  constant_list,
  deferred,
  projection,
  exists,
  otherwise,
  find,
  // Loops come last.
  count,
  first,
  last,
  min,
  max,
  sum,
  any,
  all,
  filter,
  map,
  distinct,
};

/// Its texts are views into the source, which must outlive it.
struct Term {
  Op op = Op::boolean;
  uint32_t slot = 0;  ///< From the checker.
  /// In a call such as `any(x in list: body)`, the operands are the list and the body.
  std::vector<Term> operands;
  std::string_view text;  ///< A literal's, or a name.
  double number = 0;

  // From the checker.
  const Step* step = nullptr;
  const Field* field = nullptr;
  const Definition* definition = nullptr;
  const Table* table = nullptr;  ///< Also for a field of its rows.
  Type type;
  /// Of a whole expression: the owner of its steps.
  std::shared_ptr<const void> program;

  std::string_view binder;  ///< The `x` above.
  size_t position = 0;      ///< In the source, for messages.
  int depth = 0;
  int line = 0;            ///< Of a whole expression, in its file.
  bool is_common = false;  ///< One of the CommonTerms.
};

/// A named expression that others call. It has variables of its own: the target twice, then its arguments.
struct Definition {
  static constexpr size_t first_argument = 2;

  bool is_built_in = false;
  std::vector<Type> parameters;
  std::vector<std::pair<size_t, Term>> lets;  ///< By slot.
  Term body;
  size_t slots = 0;
  int depth = 0;  ///< With that of the definitions that it calls.
  std::vector<std::string> used_params;
};

struct NamedDefinition {
  std::string name;
  Type target;
  Lazy<Definition> definition;
};

/// A fault in an expression's text or types.
struct Error : std::runtime_error {
  Error(const std::string& message, size_t at) : std::runtime_error(message), position(at) {}
  size_t position;
};

/// Both throw Error.
Term parse_expression(std::string_view source);
/// Text with expressions in braces; `{{` and `}}` are braces.
Term parse_template(std::string_view source);

}  // namespace scrutineer::expr
