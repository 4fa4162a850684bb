#include "expr/checker.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "expr/program.hpp"
#include "expr/table.hpp"

namespace scrutineer::expr {
namespace {

using Kind = Type::Kind;

constexpr std::array<std::pair<std::string_view, Op>, 14> built_ins{{{"exists", Op::exists},
                                                                     {"default", Op::otherwise},
                                                                     {"find", Op::find},
                                                                     {"count", Op::count},
                                                                     {"first", Op::first},
                                                                     {"last", Op::last},
                                                                     {"min", Op::min},
                                                                     {"max", Op::max},
                                                                     {"sum", Op::sum},
                                                                     {"any", Op::any},
                                                                     {"all", Op::all},
                                                                     {"filter", Op::filter},
                                                                     {"map", Op::map},
                                                                     {"distinct", Op::distinct}}};

[[noreturn]] void fail(const Term& node, const std::string& message) { throw Error(message, node.position); }

std::vector<std::string_view> names_of(std::span<const Field> fields) {
  std::vector<std::string_view> names;
  for (const Field& field : fields) names.push_back(field.name);
  return names;
}

bool in_capitals(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }) &&
         std::ranges::any_of(name, [](char c) { return c != to_lower(c); });
}

void convert(Term& node, Type wanted);

/// Makes `node` a use of the field on its first operand, or of a free function.
void bind(Term& node, const Field& field, bool on_object) {
  const Signature signature = field.signature();
  const size_t skipped = on_object ? 1 : 0;
  if (node.operands.size() - skipped != signature.parameters.size()) {
    fail(node, formatted("{} takes {}.", field.name, counted(signature.parameters.size(), "argument")));
  }
  for (size_t i = 0; i < signature.parameters.size(); ++i)
    convert(node.operands[i + skipped], signature.parameters[i]);
  node.field = &field;
  node.type = signature.result;
  // A list is cached by its owner's address, which says nothing about a transient one.
  const bool is_cached = on_object && node.type.is_list && signature.parameters.empty() &&
                         !node.operands[0].type.object->transient;
  node.op = !on_object ? Op::function : is_cached ? Op::cached_field : Op::field;
  if (on_object && node.operands[0].type.is_list) {
    node.slot = node.op == Op::cached_field ? 1 : 0;
    node.op = Op::projection;
    node.type = node.type.list();
  }
}

const Field* stand_in(Type type, Kind wanted) {
  if (type.object == nullptr || (wanted != Kind::number && wanted != Kind::text)) return nullptr;
  return type.object->find(wanted == Kind::number ? type.object->as_number : type.object->as_text);
}

void convert(Term& node, Type wanted) {
  if (node.type == wanted) return;
  const Field* field = node.type.is_list == wanted.is_list ? stand_in(node.type, wanted.kind) : nullptr;
  if (field == nullptr)
    fail(node, formatted("a {} is needed here, not a {}.", wanted.name(), node.type.name()));
  Term access{.position = node.position};
  access.operands.push_back(std::move(node));
  bind(access, *field, true);
  node = std::move(access);
}

/// Gives two operands one item type, letting an object stand in for a number or text.
void unify(Term& a, Term& b) {
  const auto adopt = [](Term& node, const Term& other) {
    convert(node, {other.type.kind, other.type.object, node.type.is_list});
  };
  if (a.type.item() != b.type.item()) a.type.object != nullptr ? adopt(a, b) : adopt(b, a);
}

void need_list(const Term& node) {
  if (!node.type.is_list) fail(node, formatted("a list is needed here, not a {}.", node.type.name()));
}

void need_single(const Term& node) {
  if (node.type.is_list) fail(node, formatted("one value is needed here, not a {}.", node.type.name()));
}

bool is_literal(const Term& node) { return node.op == Op::text || node.op == Op::number; }

class Checker {
 public:
  explicit Checker(Scope& scope) : scope_(scope) {}

  void check(Term& node) {
    if (node.op == Op::member && node.operands[0].op == Op::name && node.operands[0].text == "params")
      return param(node);
    if (names_table(node)) return table(node);
    if (node.op == Op::call) return call(node);
    for (Term& operand : node.operands) check(operand);
    if (node.op == Op::name) return name(node);
    if (node.op == Op::member || node.op == Op::method) return member(node);
    node.type = operation(node);
    if (node.op == Op::list && std::ranges::all_of(node.operands, is_literal)) node.op = Op::constant_list;
  }

 private:
  static Type operands_as(Term& node, Type type, Type result) {
    for (Term& operand : node.operands) convert(operand, type);
    return result;
  }

  static Type operation(Term& node) {
    std::vector<Term>& operands = node.operands;
    switch (node.op) {
      case Op::boolean:
        return boolean_type;
      case Op::number:
        return number_type;
      case Op::text:
      case Op::interpolation:
        return text_type;
      case Op::list:
        if (operands.empty()) fail(node, "an empty list has no type.");
        need_single(operands[0]);
        return operands_as(node, operands[0].type, operands[0].type.list());
      case Op::index:
        need_list(operands[0]);
        convert(operands[1], number_type);
        return operands[0].type.item();
      case Op::condition:
        convert(operands[0], boolean_type);
        unify(operands[1], operands[2]);
        convert(operands[2], operands[1].type);
        return operands[1].type;
      case Op::logical_or:
      case Op::logical_and:
      case Op::logical_not:
        return operands_as(node, boolean_type, boolean_type);
      case Op::add:
        if (!operands[0].type.is_list) break;
        unify(operands[0], operands[1]);
        return operands_as(node, operands[0].type, operands[0].type);
      case Op::range:
        return operands_as(node, number_type, number_type.list());
      case Op::equal:
      case Op::unequal:
      case Op::in:
        need_single(operands[0]);
        node.op == Op::in ? need_list(operands[1]) : need_single(operands[1]);
        unify(operands[0], operands[1]);
        return boolean_type;
      case Op::less:
      case Op::at_most:
      case Op::greater:
      case Op::at_least:
        return operands_as(node, number_type, boolean_type);
      case Op::like:
        convert(operands[0], text_type);
        convert(operands[1], operands[1].type.is_list ? text_type.list() : text_type);
        return boolean_type;
      default:
        break;
    }
    return operands_as(node, number_type, number_type);
  }

  void param(Term& node) {
    for (size_t slot = scope_.params.size(); slot-- > 0;) {
      const Declaration& declared = scope_.params[slot];
      if (declared.name == node.text) {
        node = {.op = Op::param,
                .slot = static_cast<uint32_t>(slot),
                .text = node.text,
                .type = declared.type,
                .position = node.position};
        return note_param(node.text);
      }
    }
    std::vector<std::string_view> names;
    for (const Declaration& declared : scope_.params) names.emplace_back(declared.name);
    fail(node, formatted("there is no parameter {}.{}", node.text, did_you_mean(node.text, names)));
  }

  /// A variable may be called `tables` too.
  bool names_table(const Term& node) const {
    return node.op == Op::member && node.operands[0].op == Op::name && node.operands[0].text == "tables" &&
           std::ranges::count(scope_.variables, "tables", &Declaration::name) == 0;
  }

  void table(Term& node) const {
    std::vector<std::string_view> names;
    for (size_t slot = scope_.tables.size(); slot-- > 0;) {
      const Table& known = *scope_.tables[slot];
      if (names.emplace_back(known.name()) != node.text) continue;
      node = {.op = Op::table,
              .slot = static_cast<uint32_t>(slot),
              .table = &known,
              .type = known.row_type().list(),
              .position = node.position};
      return;
    }
    fail(node, formatted("there is no table {}.{}", node.text, did_you_mean(node.text, names)));
  }

  Term variable(size_t slot, size_t position) const {
    return {.op = Op::variable,
            .slot = static_cast<uint32_t>(slot),
            .type = scope_.variables[slot].type,
            .position = position};
  }

  /// Binds `node` to a field of the variable, if it has one of that name.
  bool try_implicit(Term& node, size_t slot) const {
    const ObjectType* type = scope_.variables[slot].type.object;
    if (type == nullptr) return false;
    const bool is_key = node.op == Op::name && !type->capitals.empty() && in_capitals(node.text);
    const Field* field = type->find(node.text);
    // In a key's scope, `section` is the key's own and `section(...)` is the car's function.
    const bool fits = field != nullptr && (node.op == Op::name || !field->signature().parameters.empty());
    if (!is_key && !fits) return false;
    node.operands.reserve(node.operands.size() + (is_key ? 2 : 1));
    node.operands.insert(node.operands.begin(), variable(slot, node.position));
    member(node);
    return true;
  }

  void name(Term& node) {
    for (size_t slot = scope_.variables.size(); slot-- > 0;) {
      if (scope_.variables[slot].name == node.text) {
        node = variable(slot, node.position);
        return;
      }
    }
    if (try_implicit(node, scope_.subject)) return;
    const Type subject = scope_.variables[scope_.subject].type;
    std::vector<std::string_view> names =
        subject.object == nullptr ? names_of({}) : names_of(subject.object->fields);
    for (const Declaration& declared : scope_.variables) names.emplace_back(declared.name);
    fail(node,
         formatted("a {} has no field {}.{}", subject.name(), node.text, did_you_mean(node.text, names)));
  }

  void member(Term& node) const {
    const Type owner = node.operands[0].type;
    if (owner.object == nullptr) fail(node, formatted("a {} has no fields.", owner.name()));
    const Field* field = owner.object->find(node.text);
    if (field == nullptr && !owner.object->capitals.empty() && in_capitals(node.text) &&
        node.operands.size() == 1) {
      field = owner.object->find(owner.object->capitals);
      node.operands.push_back({.op = Op::text, .text = node.text, .type = text_type});
    }
    if (field == nullptr) {
      fail(node, formatted("a {} has no field {}.{}", owner.object->name, node.text,
                           did_you_mean(node.text, names_of(owner.object->fields))));
    }
    bind(node, *field, true);
    for (const auto& known : scope_.tables) {
      if (known->row_type() == owner.item()) node.table = known.get();
    }
  }

  const Definition* defined(std::string_view name, std::span<const NamedDefinition> among) const {
    for (const NamedDefinition& named : among) {
      if (named.name == name && named.target == scope_.variables[scope_.target].type)
        return &named.definition.get();
    }
    return nullptr;
  }

  void use(Term& node, const Definition& definition) {
    if (node.operands.size() != definition.parameters.size())
      fail(node, formatted("{} takes {}.", node.text, counted(definition.parameters.size(), "argument")));
    for (size_t i = 0; i < node.operands.size(); ++i) convert(node.operands[i], definition.parameters[i]);
    node.op = Op::defined;
    node.definition = &definition;
    node.type = definition.body.type;
    node.slot = scope_.target;
    scope_.deepest_call = std::max(scope_.deepest_call, definition.depth);
    for (const std::string& used : definition.used_params) note_param(used);
  }

  void note_param(std::string_view name) {
    if (std::count(scope_.used_params.begin(), scope_.used_params.end(), name) == 0)
      scope_.used_params.emplace_back(name);
  }

  void call(Term& node) {
    const auto built_in = std::find_if(built_ins.begin(), built_ins.end(),
                                       [&](const auto& entry) { return entry.first == node.text; });
    const Definition* own = node.binder.empty() ? defined(node.text, scope_.own_definitions) : nullptr;
    if (built_in != built_ins.end() && own == nullptr) node.op = built_in->second;
    if (!node.binder.empty()) return loop(node);
    for (Term& operand : node.operands) check(operand);
    if (own != nullptr) return use(node, *own);
    if (node.op != Op::call) return plain_built_in(node);
    for (const Field& function : functions()) {
      if (function.name == node.text) return bind(node, function, false);
    }
    if (try_implicit(node, scope_.subject) || try_implicit(node, scope_.target)) return;
    if (const Definition* shared = defined(node.text, scope_.built_in_definitions)) return use(node, *shared);
    std::vector<std::string_view> names = names_of(functions());
    for (const auto definitions : {scope_.own_definitions, scope_.built_in_definitions}) {
      for (const NamedDefinition& named : definitions) names.emplace_back(named.name);
    }
    for (const auto& entry : built_ins) names.push_back(entry.first);
    for (const size_t slot : {scope_.subject, scope_.target}) {
      if (const ObjectType* type = scope_.variables[slot].type.object) {
        for (const Field& field : type->fields) names.push_back(field.name);
      }
    }
    fail(node, formatted("there is no function {}.{}", node.text, did_you_mean(node.text, names)));
  }

  void loop(Term& node) {
    Term& list = node.operands[0];
    Term& body = node.operands[1];
    check(list);
    need_list(list);
    node.slot = scope_.variables.size();
    scope_.variables.push_back({std::string(node.binder), list.type.item()});
    scope_.slots = std::max(scope_.slots, scope_.variables.size());
    check(body);
    scope_.variables.pop_back();
    switch (node.op) {
      case Op::map:
        node.type = body.type.list();
        return;
      case Op::min:
      case Op::max:
      case Op::sum:
        node.type = number_type;
        return convert(body, number_type);
      case Op::any:
      case Op::all:
        node.type = boolean_type;
        break;
      case Op::count:
        node.type = number_type;
        break;
      case Op::first:
      case Op::last:
        node.type = list.type.item();
        break;
      case Op::filter:
        node.type = list.type;
        break;
      default:
        fail(node, formatted("{} does not take the form `x in list: ...`.", node.text));
    }
    convert(body, boolean_type);
  }

  static void plain_built_in(Term& node) {
    std::vector<Term>& operands = node.operands;
    const bool is_extreme = node.op == Op::min || node.op == Op::max;
    if (is_extreme && operands.size() > 1) {
      Term list{.op = Op::list, .type = operands_as(node, number_type, number_type.list())};
      list.operands = std::move(operands);
      operands.clear();
      operands.push_back(std::move(list));
    }
    if (node.op == Op::any || node.op == Op::all || node.op == Op::filter || node.op == Op::map) {
      fail(node, formatted("write {}(x in list: ...).", node.text));
    }
    const size_t wanted = node.op == Op::find || node.op == Op::otherwise ? 2 : 1;
    if (operands.size() != wanted)
      fail(node, formatted("{} takes {}.", node.text, counted(wanted, "argument")));
    if (node.op == Op::exists) {
      node.type = boolean_type;
    } else if (node.op == Op::otherwise) {
      unify(operands[0], operands[1]);
      node.type = operands_as(node, operands[0].type, operands[0].type);
    } else {
      need_list(operands[0]);
      if (is_extreme || node.op == Op::sum) convert(operands[0], number_type.list());
      if (node.op == Op::find) check_find(operands[0], operands[1]);
      node.type = node.op == Op::count      ? number_type
                  : node.op == Op::distinct ? operands[0].type
                                            : operands[0].type.item();
    }
  }

  static void check_find(const Term& list, Term& name) {
    const bool has_names =
        list.type.kind == Kind::text || (list.type.object != nullptr && list.type.object->name_of != nullptr);
    if (!has_names) fail(list, formatted("the items of a {} have no names to find.", list.type.name()));
    convert(name, text_type);
  }

  Scope& scope_;
};

}  // namespace

Term check(Term node, Scope& scope, std::optional<Type> wanted) {
  scope.slots = std::max(scope.slots, scope.variables.size());
  Checker(scope).check(node);
  if (wanted) convert(node, *wanted);
  assemble(node, scope.target, scope.common_terms);
  return node;
}

}  // namespace scrutineer::expr
