#pragma once

#include <string_view>

namespace scrutineer::csp {

/// The ways in which CSP passes over something in silence, or cannot get past it.
enum class ProblemKind {
  bad_filter,
  bracket_in_value,
  expression_fails,
  expression_syntax,
  include_never_active,
  key_misspelt,
  key_repeated,
  limit,
  lost_line,
  lua_fails,
  lua_syntax,
  lua_upvalues,
  missing_include,
  no_equals,
  open_header,
  open_quote,
  parameter_misspelt,
  recursion,
  section_misspelt,
  section_repeated,
  template_not_included,
  template_out_of_reach,
  template_unknown,
  unset_variable,
  variable_left_alone,
  /// A template or mixin that the expansion did not find. record_problems() works out why.
  undefined,
};

/// What a rule calls it in `csp.problems`.
std::string_view name_of(ProblemKind kind);

}  // namespace scrutineer::csp
