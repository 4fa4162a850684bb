#include <algorithm>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "engine/loader.hpp"
#include "expr/table.hpp"

namespace scrutineer::engine {
namespace {

/// A type as `rules facts` spells it.
expr::Type type_named(const Toml& source, const TargetKind& kind, const Compiled& compiled) {
  constexpr std::string_view list_of = "list of ";
  const bool is_list = source.text().starts_with(list_of);
  const std::string_view name = source.text().substr(is_list ? list_of.size() : 0);
  std::vector<expr::Type> types{
      expr::boolean_type, expr::number_type, expr::text_type, {expr::Type::Kind::object, &kind.type()}};
  // As in an expression, the later of two tables with one name counts.
  for (size_t i = is_built_in(source, compiled) ? compiled.built_in_tables : compiled.tables.size(); i-- > 0;)
    types.push_back(compiled.tables[i]->row_type());
  for (const auto type : kind.table_types) types.push_back({expr::Type::Kind::object, &type()});
  std::vector<std::string> names;
  for (size_t next = 0; next < types.size(); ++next) {
    const expr::Type type = types[next];
    if (names.emplace_back(type.name()) == name) return is_list ? type.list() : type;
    if (type.object == nullptr) continue;
    for (const expr::Field& field : type.object->fields) {
      const expr::Type result = field.signature().result.item();
      if (std::find(types.begin(), types.end(), result) == types.end()) types.push_back(result);
    }
  }
  source.fail(formatted("there is no type {}.{}", name, did_you_mean(name, {names.begin(), names.end()})));
}

expr::Definition compile_definition(const Toml& table, const TargetKind& kind, Compiled& compiled) {
  // Definitions call only earlier ones, so this bounds the stack.
  constexpr int deepest = 300;
  expr::Definition definition{.is_built_in = is_built_in(table, compiled)};
  ExpressionLoader loader(compiled, kind);
  if (const Toml* takes = table.find("takes")) {
    for (const Toml& parameter : takes->table())
      loader.declare(parameter.key,
                     definition.parameters.emplace_back(type_named(parameter, kind, compiled)));
  }
  RuleBody locals;
  load_guard(table, loader, locals);
  const Toml* gives = table.find("gives");
  definition.body =
      loader.expression(table.required("is"),
                        gives == nullptr ? std::nullopt : std::optional(type_named(*gives, kind, compiled)));
  definition.depth = 1 + definition.body.depth + loader.scope().deepest_call;
  for (RuleBody::Let& let : locals.lets) {
    definition.depth += 1 + let.value.depth;
    definition.lets.emplace_back(let.slot, std::move(let.value));
  }
  if (definition.depth > deepest) table.fail(formatted("{} is too deeply nested.", table.key));
  definition.slots = std::max(loader.scope().slots, loader.scope().variables.size());
  definition.used_params = loader.scope().used_params;
  return definition;
}

}  // namespace

void load_definition(const Toml& table, Compiled& compiled) {
  table.allow_only({"doc", "of", "takes", "gives", "let", "is"});
  const TargetKind& kind = kind_named(table.find("of"), compiled.kinds);
  const expr::Type target{expr::Type::Kind::object, &kind.type()};
  auto& siblings = is_built_in(table, compiled) ? compiled.built_in_definitions : compiled.own_definitions;
  for (const expr::NamedDefinition& earlier : siblings) {
    if (earlier.name == table.key && earlier.target == target)
      table.fail(formatted("{} is already defined.", table.key));
  }
  const Lazy<expr::Definition> definition([&] { return compile_definition(table, kind, compiled); });
  if (!can_wait(table, compiled)) definition.get();
  siblings.push_back({std::string(table.key), target, definition});
}

}  // namespace scrutineer::engine
