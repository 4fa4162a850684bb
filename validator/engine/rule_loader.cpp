#include <algorithm>

#include "core/format.hpp"
#include "engine/loader.hpp"

namespace scrutineer::engine {
namespace {

expr::Term place_expression(const Toml& source, ExpressionLoader& loader, bool allow_list) {
  expr::Term node = loader.expression(source);
  if (node.type.object == nullptr || (node.type.is_list && !allow_list)) {
    source.fail(formatted("{} must give something in the car, such as a node or a key, not a {}.", source.key,
                          node.type.name()));
  }
  return node;
}

void load_lets(const Toml& table, const Toml* loop, bool for_each_item, ExpressionLoader& loader,
               RuleBody& body) {
  const Toml* lets = table.find("let");
  if (lets == nullptr) return;
  for (const Toml& let : lets->table()) {
    if ((loop != nullptr && let.line > loop->line) != for_each_item) continue;
    expr::Term value = loader.expression(let);
    const size_t slot = loader.declare(let.key, value.type);
    body.lets.push_back({slot, for_each_item, std::move(value)});
  }
}

RuleBody::Repair load_repair(const Toml& fix, ExpressionLoader& loader) {
  RuleBody::Repair repair;
  if (const Toml* set = fix.find("set")) {
    fix.allow_only({"title", "safe", "when", "set", "in", "to"});
    Toml subject = *set;
    subject.string = "it";
    const Toml* in = fix.find("in");
    repair.place = place_expression(in != nullptr ? *in : subject, loader, false);
    if (repair.place->type.object->assign == nullptr)
      fix.fail(
          formatted("nothing can be set in a {}. Say with `in` where to set it.", repair.place->type.name()));
    repair.set = loader.message(*set);
    repair.text = loader.message(fix.required("to"));
  } else {
    fix.allow_only({"title", "safe", "when", "replace", "with", "set"});
    if (const Toml* replace = fix.find("replace")) {
      repair.place = place_expression(*replace, loader, false);
      repair.text = loader.message(fix.required("with"));
    }
  }
  if (const Toml* when = fix.find("when")) repair.when = loader.condition(*when);
  if (const Toml* safe = fix.find("safe"); safe != nullptr && safe->kind != Toml::Kind::boolean)
    repair.safe = loader.condition(*safe);
  return repair;
}

bool depends_on_item(const expr::Term& node, const RuleBody& rule) {
  if (node.op == expr::Op::variable) {
    return node.slot == rule.item_slot || std::ranges::any_of(rule.lets, [&](const RuleBody::Let& let) {
             return let.for_each_item && let.slot == node.slot;
           });
  }
  return std::ranges::any_of(node.operands,
                             [&](const expr::Term& operand) { return depends_on_item(operand, rule); });
}

RuleBody load_body(const Toml& table, ExpressionLoader& loader) {
  RuleBody body;
  const Toml* loop = table.find("for");
  if (loop != nullptr && loop->table().size() != 1) loop->fail("write one for.NAME = 'list'.");
  load_guard(table, loader, body);
  if (loop != nullptr) {
    const Toml& list = loop->table().front();
    body.items = loader.expression(list);
    if (!body.items->type.is_list)
      list.fail(formatted("for needs a list or a range, not a {}.", body.items->type.name()));
    body.item_slot = loader.declare(list.key, body.items->type.item());
    load_lets(table, loop, true, loader, body);
  }
  body.require = loader.requirement(table);
  load_verdict(table, loader, body);
  if (const Toml* at = table.find("at")) body.at = place_expression(*at, loader, false);
  if (const Toml* explains = table.find("explains")) {
    for (const Toml& item : explains->items()) body.explains.push_back(place_expression(item, loader, true));
  }
  if (const Toml* suggest = table.find("suggest"))
    body.suggest = static_cast<RuleBody::Suggest>(choice(*suggest, {"name", "rename", "nothing"}));
  if (const Toml* together = table.find("together")) body.together = together->boolean();
  if (body.items && body.at && !depends_on_item(*body.at, body)) body.together = true;
  body.used_params = loader.scope().used_params;
  return body;
}

RuleHead load_head(const Toml& table, const Subjects& subjects, Compiled& compiled) {
  ExpressionLoader loader(compiled, *subjects.target);
  expr::Term each = place_expression(subjects.expression, loader, true);
  loader.set_subject(each.type.item());
  return {std::move(each), Lazy<RuleBody>([&table, loader = std::move(loader)]() mutable {
            return load_body(table, loader);
          })};
}

Rule::Phase phase_of(const Toml& table) {
  if (const Toml* last = table.find("last"); last != nullptr && last->boolean()) return Rule::Phase::last;
  const Toml* explains = table.find("explains");
  return explains != nullptr && !explains->items().empty() ? Rule::Phase::explaining : Rule::Phase::ordinary;
}

void add_alias(const Toml& source, std::string_view id, size_t entry, Compiled& compiled) {
  if (!compiled.entry_by_id.emplace(id, entry).second)
    source.fail(formatted("the id {} is already taken.", id));
  compiled.entries[entry].aliases.emplace_back(id);
}

}  // namespace

void load_guard(const Toml& table, ExpressionLoader& loader, RuleBody& body) {
  load_lets(table, table.find("for"), false, loader, body);
  if (const Toml* where = table.find("where")) body.where = loader.guard(*where);
}

void load_verdict(const Toml& table, ExpressionLoader& loader, RuleBody& body) {
  body.message = loader.message(table.required("message"));
  if (const Toml* levels = table.find("level_when")) {
    levels->allow_only({"error", "warning", "note"});
    for (const Toml& level : levels->table())
      body.levels.emplace_back(*parse_level(level.key), loader.condition(level));
  }
  if (const Toml* fix = table.find("fix")) body.repair = load_repair(*fix, loader);
}

void load_rule(const Toml& table, Compiled& compiled) {
  table.allow_only({"level",  "level_when", "title", "why",      "remedy", "evidence", "aliases",
                    "each",   "of",         "let",   "where",    "for",    "together", "require",
                    "forbid", "message",    "at",    "explains", "fix",    "suggest",  "last"});
  Rule rule;
  rule.entry = add_entry(
      table, describe_rule(table, std::string(table.key), level_of(table.required("level"))), compiled);
  const Subjects subjects = resolve_subjects(table.required("each"), table.find("of"), compiled.kinds);
  rule.target = subjects.target;
  rule.head = Lazy<RuleHead>([&table, subjects, &compiled] { return load_head(table, subjects, compiled); });
  if (!can_wait(table, compiled))
    compiled.entries[rule.entry].params = rule.head.get().body.get().used_params;
  rule.phase = phase_of(table);
  if (const Toml* fix = table.find("fix")) {
    if (fix->find("set") == nullptr) fix->required("replace");
    compiled.entries[rule.entry].fix = describe_fix(*fix);
  }
  if (const Toml* aliases = table.find("aliases")) {
    for (const Toml& alias : aliases->items()) add_alias(alias, alias.text(), rule.entry, compiled);
  }
  compiled.rules.push_back(std::move(rule));
}

void load_former_names(const Toml& pack, Compiled& compiled) {
  if (const Toml* ids = pack.find("withdrawn")) {
    for (const Toml& id : ids->items()) compiled.withdrawn.emplace_back(id.text());
  }
  if (const Toml* names = pack.find("withdrawn_params")) {
    for (const Toml& name : names->items()) compiled.withdrawn_params.emplace(name.text());
  }
  for (const std::string_view table : {"renamed", "merged"}) {
    for (const Toml* former : entries_of({&pack, 1}, table)) {
      const auto rule = compiled.entry_by_id.find(former->text());
      if (rule == compiled.entry_by_id.end()) former->fail(formatted("there is no rule {}.", former->text()));
      // A user's pack may give the id to a rule of its own.
      const auto taken = compiled.entry_by_id.find(former->key);
      if (taken != compiled.entry_by_id.end() && !compiled.entries[taken->second].built_in) continue;
      add_alias(*former, former->key, rule->second, compiled);
      if (table == "merged") compiled.merged.emplace(former->key);
    }
  }
}

}  // namespace scrutineer::engine
