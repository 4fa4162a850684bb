#include "csp/problem_kind.hpp"

namespace scrutineer::csp {

std::string_view name_of(ProblemKind kind) {
  // clang-format off
  switch (kind) {
    case ProblemKind::bad_filter: return "bad-filter";
    case ProblemKind::bracket_in_value: return "bracket-in-value";
    case ProblemKind::expression_fails: return "expression-fails";
    case ProblemKind::expression_syntax: return "expression-syntax";
    case ProblemKind::include_never_active: return "include-never-active";
    case ProblemKind::key_misspelt: return "key-misspelt";
    case ProblemKind::key_repeated: return "key-repeated";
    case ProblemKind::limit: return "limit";
    case ProblemKind::lost_line: return "lost-line";
    case ProblemKind::lua_fails: return "lua-fails";
    case ProblemKind::lua_syntax: return "lua-syntax";
    case ProblemKind::lua_upvalues: return "lua-upvalues";
    case ProblemKind::missing_include: return "missing-include";
    case ProblemKind::no_equals: return "no-equals";
    case ProblemKind::open_header: return "open-header";
    case ProblemKind::open_quote: return "open-quote";
    case ProblemKind::parameter_misspelt: return "parameter-misspelt";
    case ProblemKind::recursion: return "recursion";
    case ProblemKind::section_misspelt: return "section-misspelt";
    case ProblemKind::section_repeated: return "section-repeated";
    case ProblemKind::template_not_included: return "template-not-included";
    case ProblemKind::template_out_of_reach: return "template-out-of-reach";
    case ProblemKind::template_unknown: return "template-unknown";
    case ProblemKind::unset_variable: return "unset-variable";
    case ProblemKind::variable_left_alone: return "variable-left-alone";
    case ProblemKind::undefined: break;
  }
  // clang-format on
  return "undefined";
}

}  // namespace scrutineer::csp
