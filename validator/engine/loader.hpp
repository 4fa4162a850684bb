#pragma once

#include "engine/compiled.hpp"
#include "engine/forms.hpp"
#include "engine/target.hpp"
#include "engine/toml/toml.hpp"

// The steps of loading packs. Each throws a UsageError with file and line.
namespace scrutineer::engine {

void load_params(const Toml& pack, Compiled& compiled);
void load_table(const Toml& source, Compiled& compiled);
void load_definition(const Toml& table, Compiled& compiled);
void load_rule(const Toml& table, Compiled& compiled);
/// What a pack says of ids and parameters that are gone. It needs all of today's ids.
void load_former_names(const Toml& pack, Compiled& compiled);

/// The entries of each pack's table of this name, in pack order.
std::vector<const Toml*> entries_of(std::span<const Toml> packs, std::string_view table);

bool is_built_in(const Toml& source, const Compiled& compiled);
/// It is compiled when it is first needed, and so its faults show only with Compilation::at_once.
bool can_wait(const Toml& source, const Compiled& compiled);
/// Has every report say, with file and line, that a part of a pack has no effect.
void remark_on(const Toml& source, std::string_view sentence, Compiled& compiled);

/// The position of the value among the names.
size_t choice(const Toml& value, std::span<const std::string_view> names);
inline size_t choice(const Toml& value, std::initializer_list<std::string_view> names) {
  return choice(value, std::span(names));
}
Level level_of(const Toml& value);
/// Title, why, remedy and evidence.
RuleInfo describe_rule(const Toml& table, std::string id, Level level);
Fix describe_fix(const Toml& fix);
size_t add_entry(const Toml& source, RuleInfo info, Compiled& compiled);

/// Checks the expressions of one rule or row, which share their variables.
class ExpressionLoader {
 public:
  ExpressionLoader(Compiled& compiled, const TargetKind& target);

  expr::Term expression(const Toml& source, std::optional<expr::Type> wanted = std::nullopt);
  /// A `where`.
  expr::Term guard(const Toml& source);
  /// A rule's `require` and `forbid`, as what must hold.
  expr::Term requirement(const Toml& rule);
  /// The types of these two are known, so they can wait until they are evaluated.
  expr::Term condition(const Toml& source);
  expr::Term message(const Toml& source);
  void set_subject(expr::Type type);
  /// Returns the variable's slot.
  size_t declare(std::string_view name, expr::Type type);
  const expr::Scope& scope() const { return scope_; }

 private:
  using Parse = expr::Term (FormReader::*)(const Toml&);

  void need_slots(size_t count);
  expr::Term load(const Toml& source, Parse parse, std::optional<expr::Type> wanted);
  expr::Term defer(const Toml& source, Parse parse, std::optional<expr::Type> wanted);

  Compiled& compiled_;
  expr::Scope scope_;
};

/// A table's `let` and `where`. Lets below a `for` are left out.
void load_guard(const Toml& table, ExpressionLoader& loader, RuleBody& body);
/// Its `message`, `level_when` and `fix`.
void load_verdict(const Toml& table, ExpressionLoader& loader, RuleBody& body);

/// The kind that a table's `of` names; without one, the first.
const TargetKind& kind_named(const Toml* of, const TargetKinds& kinds);

/// A subject's name or an expression, as `each` takes it.
struct Subjects {
  const TargetKind* target = nullptr;
  Toml expression;
};

/// `of` names the kind of target for an expression; it may be null.
Subjects resolve_subjects(const Toml& each, const Toml* of, const TargetKinds& kinds);

}  // namespace scrutineer::engine
