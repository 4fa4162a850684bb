#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "car/csp/setup.hpp"
#include "car/facts/csp_facts.hpp"
#include "car/facts/types.hpp"
#include "core/text.hpp"

namespace scrutineer::expr {

using csp::CompiledScript;
using csp::Diagnostic;
using csp::IncludeLine;
using csp::Lookup;
using csp::Match;
using csp::ProblemKind;
using csp::Setup;
using facts::Span;
using model::Listing;
using Text = std::string_view;

namespace {

/// A diagnostic, as the type that has the fields of its kind.
template <const ObjectType& (*view)()>
struct ViewedAs {
  const Diagnostic* diagnostic = nullptr;
};

}  // namespace

template <const ObjectType& (*view)()>
struct Binding<ViewedAs<view>> {
  static Type type() { return {Type::Kind::object, &view()}; }
  static Value wrap(Context& /*context*/, ViewedAs<view> viewed) {
    if (viewed.diagnostic == nullptr) return Absent{};
    return Object{viewed.diagnostic, &view()};
  }
};

namespace {

std::optional<Text> text_if_any(Text text) { return text.empty() ? std::nullopt : std::optional(text); }

Span span_of(const csp::UseSite& site) { return {site.file, site.place}; }

/// What a config lacks may hide faults, which then count as not checked.
model::Cause unchecked_part(const Setup& setup) {
  const bool is_newer = std::ranges::any_of(
      setup.configs, [](const csp::Config& config) { return config.expansion.uses_unknown; });
  const bool lacks_include = std::ranges::any_of(
      setup.configs, [](const csp::Config& config) { return config.expansion.lacks_include; });
  if (setup.incomplete() != nullptr) return setup.incomplete();
  if (setup.past_name_limit) return csp::causes::too_many;
  return is_newer ? csp::causes::newer : lacks_include ? model::causes::missing : nullptr;
}

template <Match match>
Field match_field(Text name, Text doc) {
  return field(name, doc, [](const Lookup& lookup, Context& context) {
    return facts::unknown_or(lookup.answer.unknown, context, lookup.answer.match == match);
  });
}

template <std::string Diagnostic::*member>
Field text_field(Text name, Text doc) {
  return field(name, doc, [](const Diagnostic& diagnostic) { return Text(diagnostic.*member); });
}

Field meant_field() {
  return field("meant", "The name that it nearly is.",
               [](const Diagnostic& diagnostic) { return text_if_any(diagnostic.meant); });
}

/// These fields, and then those that say where it is. All such types give a diagnostic the same identity.
ObjectType diagnostic_type(Text name, Text doc, std::vector<Field> fields) {
  fields.push_back(field("asker", "The section and key that it is in.",
                         [](const Diagnostic& diagnostic) { return Text(diagnostic.site.asker); }));
  fields.push_back(field("span", "Where it is written.",
                         [](const Diagnostic& diagnostic) { return span_of(diagnostic.site); }));
  return {.name = name,
          .doc = doc,
          .fields = std::move(fields),
          .name_of = hook<Diagnostic>([](const Diagnostic& diagnostic) { return Text(diagnostic.name); }),
          .locate = hook<Diagnostic>([](const Diagnostic& diagnostic) {
            return diagnostic.site.file->location(diagnostic.site.place);
          }),
          .identity = hook<Diagnostic>([](const Diagnostic& diagnostic) { return diagnostic.site.identity; }),
          .container =
              hook<Diagnostic>([](const Diagnostic& diagnostic) { return object(diagnostic.site.file); })};
}

const ObjectType& overrun_view() {
  static const ObjectType type = diagnostic_type(
      "csp_overrun", "The place where a config goes past a limit, after which it is not expanded.",
      {text_field<&Diagnostic::detail>("limit", "The limit with its unit, such as 20000 sections.")});
  return type;
}

const ObjectType& recursion_view() {
  static const ObjectType type = diagnostic_type(
      "csp_recursion", "A template, mixin or include that leads back to itself, or is nested too deep.",
      {text_field<&Diagnostic::name>("name", "Its name."),
       field("noun", "template, mixin, include or generator.",
             [](const Diagnostic& diagnostic) { return diagnostic.noun; })});
  return type;
}

const ObjectType& switch_view() {
  static const ObjectType type = diagnostic_type(
      "csp_switch", "The ACTIVE of an include, where it is a bare variable. CSP does not substitute that.",
      {text_field<&Diagnostic::name>("name", "The variable as it is written, with its `$`.")});
  return type;
}

const ObjectType& template_use_view() {
  static const ObjectType type = diagnostic_type(
      "csp_template_use", "A use of a template or mixin that CSP does not know at that point.",
      {text_field<&Diagnostic::name>("name", "As it is written."),
       field("noun", "template or mixin.", [](const Diagnostic& diagnostic) { return diagnostic.noun; }),
       meant_field(),
       field("include", "The standard include that defines it.",
             [](const Diagnostic& diagnostic) { return text_if_any(diagnostic.detail); }),
       field("defined_by_car", "A skin uses it, and only the car's config defines it.",
             [](const Diagnostic& diagnostic) { return diagnostic.defined_by_car; })});
  return type;
}

const ObjectType& misspelling_view() {
  static const ObjectType type =
      diagnostic_type("csp_misspelling", "A section or key whose name is nearly one of CSP's.",
                      {text_field<&Diagnostic::name>("name", "As it is written."), meant_field()});
  return type;
}

const ObjectType& parameter_view() {
  static const ObjectType type = diagnostic_type(
      "csp_parameter", "A parameter whose name is nearly one that its template takes.",
      {text_field<&Diagnostic::name>("name", "As it is written."), meant_field(),
       text_field<&Diagnostic::detail>("template", "The template, mixin or include that it is given to.")});
  return type;
}

const ObjectType& variable_view() {
  static const ObjectType type =
      diagnostic_type("csp_variable", "A variable that stays in a value as it is written.",
                      {text_field<&Diagnostic::name>("name", "Without its `$`."), meant_field(),
                       field("needs_braces", "It is set, but CSP substitutes it there only in braces.",
                             [](const Diagnostic& diagnostic) {
                               return diagnostic.kind == ProblemKind::variable_left_alone;
                             })});
  return type;
}

const ObjectType& expression_view() {
  static const ObjectType type =
      diagnostic_type("csp_expression", "An expression that is not valid Lua, or fails when it runs.",
                      {text_field<&Diagnostic::detail>("error", "Lua's message."),
                       field("unset_variable", "The variable whose lack makes it fail.",
                             [](const Diagnostic& diagnostic) {
                               return text_if_any(diagnostic.noun == "variable" ? Text(diagnostic.name) : "");
                             }),
                       field("unknown_function", "The function that it calls, and that nothing defines.",
                             [](const Diagnostic& diagnostic) {
                               return text_if_any(diagnostic.noun == "function" ? Text(diagnostic.name) : "");
                             }),
                       meant_field()});
  return type;
}

const ObjectType& lua_error_view() {
  static const ObjectType type =
      diagnostic_type("csp_lua_error", "Lua that does not load.",
                      {text_field<&Diagnostic::name>("name", "The script or the [FUNCTION]."),
                       text_field<&Diagnostic::detail>("error", "Lua's message.")});
  return type;
}

const ObjectType& function_view() {
  static const ObjectType type = diagnostic_type(
      "csp_function", "A Lua function that uses more locals from outside it than LuaJIT allows.",
      {text_field<&Diagnostic::name>("name", "The script that it is in."),
       text_field<&Diagnostic::detail>("upvalues", "How many it uses: a number, or \"over 250\".")});
  return type;
}

const ObjectType& text_view() {
  static const ObjectType type =
      diagnostic_type("csp_text", "Text of a config that CSP's parser reads otherwise than it looks.", {});
  return type;
}

const ObjectType& filter_view() {
  static const ObjectType type =
      diagnostic_type("csp_filter", "A filter that CSP cannot read.",
                      {text_field<&Diagnostic::name>("name", "Its text."),
                       text_field<&Diagnostic::detail>("flaw", "What is wrong with it, as a clause.")});
  return type;
}

/// The list of the diagnostics of these kinds.
template <const ObjectType& (*view)(), ProblemKind... kinds>
Field list_field(Text name, Text doc) {
  return field(name, doc, [](const Setup& setup, Context& context) {
    context.spend(setup.record.diagnostics.size());
    std::vector<ViewedAs<view>> items;
    for (const Diagnostic& diagnostic : setup.record.diagnostics) {
      if (((diagnostic.kind == kinds) || ...)) items.push_back({&diagnostic});
    }
    constexpr bool may_lack_some = ((kinds == ProblemKind::template_unknown) || ...);
    return Maybe<std::vector<ViewedAs<view>>>{
        list_of(context, items, may_lack_some ? unchecked_part(setup) : nullptr)};
  });
}

std::vector<const Lookup*> names_of(const Setup& setup, Context& context, Text noun) {
  context.spend(setup.record.lookups.size());
  return pointers(setup.record.lookups, [noun](const Lookup& lookup) { return lookup.noun == noun; });
}

}  // namespace

template <>
const ObjectType& object_type<Lookup>() {
  static const ObjectType type{
      .name = "csp_name",
      .doc = "A name that a CSP config or a Lua script asks for, at the place where it is written.",
      .fields =
          {
              field("name", "After variables and expressions. `?` is any text.",
                    [](const Lookup& lookup) { return Text(lookup.name); }),
              field("asker", "The section and key, or the function.",
                    [](const Lookup& lookup) { return Text(lookup.site.asker); }),
              field("span", "Where it is written.",
                    [](const Lookup& lookup) { return span_of(lookup.site); }),
              field("in_script", "A Lua script asks for it.",
                    [](const Lookup& lookup) { return lookup.in_script; }),
              field("outcome",
                    "found, absent, other-case, only-null (for a mesh), outside (of the car's folder) or "
                    "made-later (by a split further down).",
                    [](const Lookup& lookup, Context& context) {
                      constexpr std::array<Text, 6> words{"found",     "absent",  "other-case",
                                                          "only-null", "outside", "made-later"};
                      return facts::unknown_or(lookup.answer.unknown, context,
                                               words.at(static_cast<size_t>(lookup.answer.match)));
                    }),
              match_field<Match::found>("found", "The car has it, spelt just so."),
              match_field<Match::other_case>("other_case", "The car has it only in other letter case."),
              match_field<Match::only_null>("only_null",
                                            "A mesh is wanted, and the car has only a null of that name."),
              match_field<Match::outside>("outside", "Its path leaves the car's folder."),
              match_field<Match::made_later>("made_later", "A [MESH_SPLIT] further down makes it."),
              field("meant", "The name that it nearly is.",
                    [](const Lookup& lookup) { return text_if_any(lookup.answer.meant); }),
              field("more", "How many further names from the same place fail, as a generator's can.",
                    [](const Lookup& lookup) { return lookup.more; }),
          },
      .name_of = hook<Lookup>([](const Lookup& lookup) { return Text(lookup.name); }),
      .locate =
          hook<Lookup>([](const Lookup& lookup) { return lookup.site.file->location(lookup.site.place); }),
      .identity = hook<Lookup>([](const Lookup& lookup) { return lookup.site.identity; }),
      .container = hook<Lookup>([](const Lookup& lookup) { return object(lookup.site.file); }),
  };
  return type;
}

template <>
const ObjectType& object_type<Diagnostic>() {
  static const ObjectType type = diagnostic_type(
      "csp_problem", "Something in a config or script that CSP passes over in silence, or cannot get past.",
      {text_field<&Diagnostic::name>("name", "The file, template, variable or key concerned."),
       field("noun", "What the name should be: include, template, mixin, variable or function.",
             [](const Diagnostic& diagnostic) { return diagnostic.noun; }),
       meant_field(),
       field("detail", "What its kind adds, such as Lua's message or the limit; else empty.",
             [](const Diagnostic& diagnostic) {
               return diagnostic.defined_by_car ? "car" : Text(diagnostic.detail);
             })});
  return type;
}

template <>
const ObjectType& object_type<IncludeLine>() {
  static const ObjectType type{
      .name = "csp_include",
      .doc = "A file that an [INCLUDE] or [USE] in the car names.",
      .fields =
          {
              field("name", "Its path, after variables and expressions.",
                    [](const IncludeLine& line) { return Text(line.include->name); }),
              field("found", "The car or CSP has it. Unknown where that cannot be told.",
                    [](const IncludeLine& line, Context& context) {
                      return facts::unknown_or(line.include->unknown, context, !line.include->missing);
                    }),
              field("missing", "It is certainly not there.",
                    [](const IncludeLine& line) { return line.include->missing; }),
              field("outside", "It is not found, and its path leaves the car's folder.",
                    [](const IncludeLine& line) { return line.include->outside; }),
              field("missing_from_game", "By its path it comes with CSP, but the game's folder lacks it.",
                    [](const IncludeLine& line) { return line.include->missing_from_game; }),
              field("meant", "The standard include that a missing one nearly is.",
                    [](const IncludeLine& line) { return text_if_any(line.include->meant); }),
              field("asker", "The section and key that it is in.",
                    [](const IncludeLine& line) { return Text(line.site.asker); }),
              field("span", "Where it is written.",
                    [](const IncludeLine& line) { return span_of(line.site); }),
          },
      .name_of = hook<IncludeLine>([](const IncludeLine& line) { return Text(line.include->name); }),
      .locate = hook<IncludeLine>(
          [](const IncludeLine& line) { return line.site.file->location(line.site.place); }),
      .identity = hook<IncludeLine>([](const IncludeLine& line) { return line.site.identity; }),
      .container = hook<IncludeLine>([](const IncludeLine& line) { return object(line.site.file); }),
  };
  return type;
}

template <>
const ObjectType& object_type<CompiledScript>() {
  static const ObjectType type{
      .name = "csp_script",
      .doc = "A Lua script or module, or Lua that stands in a config.",
      .fields =
          {
              field("name", "That of its file.",
                    [](const CompiledScript& script) { return script.file->name(); }),
              field("span", "Its code.",
                    [](const CompiledScript& script) {
                      return Span{script.file, script.code};
                    }),
              field(
                  "syntax_error", "Its first one, if it has any.",
                  [](const CompiledScript& script) { return ViewedAs<lua_error_view>{script.syntax_error}; }),
              field("crowded_functions", "Its functions with too many upvalues.",
                    [](const CompiledScript& script) {
                      std::vector<ViewedAs<function_view>> functions;
                      functions.reserve(script.crowded_functions.size());
                      for (const Diagnostic* function : script.crowded_functions)
                        functions.push_back({function});
                      return functions;
                    }),
          },
      .name_of = hook<CompiledScript>([](const CompiledScript& script) { return script.file->name(); }),
      .locate = hook<CompiledScript>(
          [](const CompiledScript& script) { return script.file->location(script.code.substr(0, 0)); }),
      .container = hook<CompiledScript>([](const CompiledScript& script) { return object(script.file); }),
  };
  return type;
}

namespace {

std::vector<Field> record_fields() {
  return {
      field("names",
            "What is asked for of a kind: node, material, default-material, texture, shader, "
            "property, filter, skin, model, file, input, "
            "module or setup-item.",
            [](const Setup& setup, Context& context, Text noun) { return names_of(setup, context, noun); }),
      field("problems",
            "Those whose kind matches a pattern. The lists below hold the same, each with fields of its own.",
            [](const Setup& setup, Context& context, Text kind) {
              context.spend(setup.record.diagnostics.size());
              return Listing<Diagnostic>{pointers(setup.record.diagnostics,
                                                  [kind](const Diagnostic& diagnostic) {
                                                    return like(csp::name_of(diagnostic.kind), kind);
                                                  }),
                                         kind == "template-unknown" ? unchecked_part(setup) : nullptr};
            }),
      field("includes", "The files that the configs include or use, whether or not they are there.",
            [](const Setup& setup) { return pointers(setup.record.includes); }),
      field("scripts", "The Lua that CSP runs for the car, apart from what is packed or encrypted.",
            [](const Setup& setup) { return pointers(setup.record.scripts); }),
      list_field<overrun_view, ProblemKind::limit>("overruns", "Where a config goes past a limit."),
      list_field<recursion_view, ProblemKind::recursion>(
          "recursions", "The templates, mixins and includes that never end."),
      list_field<switch_view, ProblemKind::include_never_active>(
          "bare_switches", "The includes that a bare variable is meant to switch on."),
      list_field<template_use_view, ProblemKind::template_not_included>(
          "templates_not_included",
          "Standard templates and mixins that are used without their include, one for each include."),
      list_field<template_use_view, ProblemKind::template_out_of_reach>(
          "templates_used_early", "Templates and mixins that are used above their definition."),
      list_field<template_use_view, ProblemKind::template_unknown>(
          "unknown_templates", "Templates and mixins that are used, and that nothing defines."),
      list_field<misspelling_view, ProblemKind::section_misspelt>(
          "misspelt_sections", "Sections whose name is nearly one of CSP's."),
      list_field<misspelling_view, ProblemKind::key_misspelt>("misspelt_keys",
                                                              "Keys whose name is nearly one of CSP's."),
      list_field<parameter_view, ProblemKind::parameter_misspelt>(
          "misspelt_parameters", "Parameters whose name is nearly one that the template takes."),
      list_field<variable_view, ProblemKind::unset_variable, ProblemKind::variable_left_alone>(
          "unset_variables", "Variables that CSP does not substitute."),
      list_field<expression_view, ProblemKind::expression_fails, ProblemKind::expression_syntax>(
          "failed_expressions", "Expressions that CSP drops."),
      list_field<lua_error_view, ProblemKind::lua_fails>(
          "failed_functions", "The [FUNCTION] and [USE] sections whose Lua does not load."),
      list_field<filter_view, ProblemKind::bad_filter>("bad_filters", "Filters that cannot be read."),
      list_field<text_view, ProblemKind::open_quote>("open_quotes", "Quotes that are never closed."),
      list_field<text_view, ProblemKind::open_header>("open_headers", "Headers that lack their `]`."),
      list_field<text_view, ProblemKind::bracket_in_value>("brackets_in_values",
                                                           "Brackets in a value, which open a section."),
      list_field<text_view, ProblemKind::lost_line>(
          "lost_lines", "Lines that go on with a list, where the line above lacks its backslash."),
      list_field<text_view, ProblemKind::no_equals>(
          "lines_without_equals", "Lines that look like a key and its value, and have no `=`."),
      list_field<text_view, ProblemKind::section_repeated>(
          "repeated_sections", "Sections that overrule an earlier one of the same number."),
      list_field<text_view, ProblemKind::key_repeated>("repeated_keys",
                                                       "Keys that a later line of their section overrules."),
      field("node_names", "The meshes and nulls that are asked for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "node"); }),
      field("material_names", "The materials that are asked for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "material"); }),
      field(
          "default_materials", "The materials that standard templates change when they are given none.",
          [](const Setup& setup, Context& context) { return names_of(setup, context, "default-material"); }),
      field("texture_names", "The textures that are asked for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "texture"); }),
      field("shader_names", "The shaders that filters ask for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "shader"); }),
      field("property_names", "The materials' properties that filters ask for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "property"); }),
      field("filters", "The filters that join conditions. One is found if it selects something.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "filter"); }),
      field("skin_names", "The skins that are asked for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "skin"); }),
      field("model_names", "The car's KN5 files that a replacement applies to.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "model"); }),
      field("file_names", "The models, images, animations, scripts and data files that are loaded.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "file"); }),
      field("input_names", "The inputs that are asked for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "input"); }),
      field("module_names", "The modules that scripts require.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "module"); }),
      field("setup_items", "The items of setup.ini that scripts ask for.",
            [](const Setup& setup, Context& context) { return names_of(setup, context, "setup-item"); }),
  };
}

}  // namespace
}  // namespace scrutineer::expr

namespace scrutineer::facts {

std::vector<expr::Field> with_csp_record_fields(std::vector<expr::Field> fields) {
  const std::vector<expr::Field> more = expr::record_fields();
  fields.insert(fields.end(), more.begin(), more.end());
  return fields;
}

}  // namespace scrutineer::facts
