#include "csp/language/section_builder.hpp"

#include <algorithm>
#include <span>

#include "core/suggest.hpp"
#include "core/text.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

constexpr std::string_view starting_index = "@GENERATOR_STARTING_INDEX";

bool calls_mixin(std::string_view key) { return key == "@" || key.starts_with("@MIXIN"); }
bool calls_generator(std::string_view key) {
  return key.starts_with("@GENERATOR") && key.find(':') == npos && key != starting_index;
}

bool is_bare_word(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_character);
}

const Statement* first_line(const Template& in, std::string_view key) {
  const auto found = std::ranges::find(in.lines, key, &Statement::key);
  return found == in.lines.end() ? nullptr : *found;
}

/// The place of `text` within what is written for the item, if it stands there letter for letter.
Origin narrowed(const Origin& origin, std::string_view text, size_t from = 0) {
  const size_t at = origin.text.find(text, from);
  return at == npos ? origin : Origin{origin.statement, origin.text.substr(at, text.size())};
}

/// The value of an item `Name = …` in a call.
Value argument_value(const Item& item, size_t equals) {
  const std::string_view text = trim(std::string_view(item.text).substr(equals + 1));
  if (item.is_expression) return {{std::string(text), item.origin, {}, true}};
  Value value = split_items(text, nullptr);
  for (Item& piece : value) piece.origin = narrowed(item.origin, piece.text, item.origin.text.find('='));
  return value;
}

int whole_number(const Item& item) { return static_cast<int>(std::clamp(number_of(item.text), -1e9, 1e9)); }

}  // namespace

struct SectionBuilder::Generator {
  const Statement& line;
  const Template* within;
  OpenSection& host;
  std::string section_name;
  std::vector<const Template*> templates;
  std::vector<int> counts;
  Value starts;
};

SectionBuilder::Level::Level(SectionBuilder& builder, const Origin& origin, std::string_view name,
                             std::string_view noun)
    : depth_(builder.depth_) {
  if (depth_ >= limits::depth)
    throw Stop{{.kind = ProblemKind::recursion, .origin = origin, .name = std::string(name), .noun = noun}};
  ++depth_;
}

Scope SectionBuilder::scope_of(const OpenSection& open, const Scope& outer) {
  Scope scope{.parent = &outer, .section = &open.section.keys};
  for (const Template* used : open.templates) {
    if (std::ranges::find(scope.fallbacks, used->scope) == scope.fallbacks.end())
      scope.fallbacks.push_back(used->scope);
  }
  if (!open.section.name.empty()) scope.arguments["TARGET"].value = {{open.section.name}};
  return scope;
}

std::optional<Value> SectionBuilder::substitute(const Value& value, OpenSection& open, const Scope& scope,
                                                bool is_call) {
  return substituter_.substitute(
      value, {scope, open.section.problems, erase_referenced_ ? &open.referenced : nullptr}, is_call);
}

std::optional<std::string> SectionBuilder::key_name(const Statement& line, OpenSection& open,
                                                    const Scope& scope) {
  if (line.key.find("${") == npos && line.key.find("$\"") == npos) return std::string(line.key);
  const std::optional<Value> name = substitute(split_items(line.key, &line), open, scope);
  if (!name) return std::nullopt;
  return name->empty() ? "" : name->front().text;
}

void SectionBuilder::begin(OpenSection& open, const Scope& outer) { apply_templates(open, outer, true); }

void SectionBuilder::add_line(OpenSection& open, const Statement& line, Scope& file_scope) {
  Section& section = open.section;
  budget_.spend(1 + open.templates.size() + line.items().size(), line.name());
  const Scope scope = scope_of(open, file_scope);
  if (calls_mixin(line.key)) return call_mixin(line, open, scope, false);
  if (calls_generator(line.key)) return generate(line, nullptr, open, scope);
  if (line.key.starts_with("@GENERATOR")) return;

  const bool is_stored = section.name == "DEFAULTS" || section.name == "INCLUDE";
  std::optional<Value> value = is_stored ? line.items() : substitute(line.items(), open, scope);
  const std::optional<std::string> name = value ? key_name(line, open, scope) : std::nullopt;
  if (!value || !name) return;
  if (section.name == "@INIPP" && name == "@ERASE_REFERENCED") {
    erase_referenced_ = is_true(*value);
  } else if (section.name == "DEFAULTS" && name->starts_with("VAR")) {
    file_scope.defaults[value->front().text] = {{value->begin() + 1, value->end()}, value->front().origin};
  } else if (section.name == "DEFAULTS") {
    file_scope.defaults[*name] = {std::move(*value), line.name()};
  } else if (section.name == "INCLUDE" && name == "INCLUDE") {
    Value& files = section.keys[*name].value;
    files.insert(files.end(), value->begin(), value->end());
  } else {
    Key& key = section.keys[with_ticket(*name, next_ticket_)];
    key.value = std::move(*value);
    key.origin = line.name();
  }
}

void SectionBuilder::end(OpenSection& open, const Scope& outer) {
  apply_templates(open, outer, false);
  for (const std::string& name : open.referenced) open.section.keys.erase(name);
  const auto stand_in = std::ranges::find_if(open.templates, &Template::unexpanded);
  if (open.section.name.empty() && stand_in != open.templates.end())
    open.section.name = (*stand_in)->name + "_...";
  sink_(std::move(open.section), outer);
}

void SectionBuilder::apply_templates(OpenSection& open, const Scope& outer, bool early) {
  if (open.templates.empty()) return;
  const Scope scope = scope_of(open, outer);
  for (const Template* used : open.templates) {
    if (used->early == early) apply(*used, open, scope, true);
  }
}

void SectionBuilder::add_arguments(const Standard& callee, const Scope& scope,
                                   std::vector<Argument>& arguments) {
  for (const Standard::Parameter& parameter : callee.parameters) {
    const Key* given = scope.find(parameter.name);
    if (given == nullptr || !given->origin.in_car()) continue;
    substituter_.variables.found(*given);
    std::vector<Problem> met;
    if (std::optional<Value> value = substituter_.substitute(given->value, {scope, met}))
      arguments.push_back({&callee, &parameter, std::move(*value), given->origin});
  }
  for (const Scope* near = &scope; near != nullptr && !callee.parameters.empty(); near = near->parent) {
    for (const Keys* keys : {&near->arguments, &near->parameters, near->section}) {
      if (keys == nullptr) continue;
      budget_.spend(keys->size() / 8, {});
      for (const auto& [name, key] : *keys) {
        if (!key.origin.in_car() || name == upper(name) || substituter_.variables.was_used(key)) continue;
        budget_.spend(callee.parameters.size(), key.origin);
        const auto meant = std::ranges::find_if(callee.parameters, [&, &given = name](const auto& parameter) {
          return misspelling(parameter.name, given) && scope.find(parameter.name) == nullptr;
        });
        if (meant == callee.parameters.end() ||
            std::ranges::count(callee.parameters, name, &Standard::Parameter::name) > 0)
          continue;
        problems_.push_back({ProblemKind::parameter_misspelt, key.origin, name, std::string(meant->name),
                             std::string(callee.name)});
      }
    }
    if (near->section != nullptr || callee.kind == "file") break;
  }
}

void SectionBuilder::apply(const Template& applied, OpenSection& open, const Scope& outer, bool yields) {
  Section& section = open.section;
  budget_.spend(1 + applied.lines.size(), section.origin);
  Scope scope{.parent = &outer, .fallbacks = {applied.scope}};
  if (const Statement* condition = first_line(applied, "@ACTIVE")) {
    const std::optional<Value> active = substitute(condition->items(), open, scope);
    if (active && !is_true(*active)) return;
  }
  if (applied.unexpanded || !applied.defined) section.unexpanded = true;
  if (applied.standard != nullptr) {
    section.standards.push_back(applied.standard);
    add_arguments(*applied.standard, scope, section.arguments);
  }
  // By index, since a generated include can add lines to the template.
  for (size_t next = 0; next < applied.lines.size(); ++next) {  // NOLINT(modernize-loop-convert)
    const Statement& line = *applied.lines[next];
    if (calls_mixin(line.key)) {
      call_mixin(line, open, scope, yields);
    } else if (calls_generator(line.key)) {
      generate(line, &applied, open, scope);
    } else if (line.key == "@OUTPUT") {
      const std::optional<Value> name =
          section.name.empty() ? substitute(line.items(), open, scope) : std::nullopt;
      if (!name) continue;
      section.name = name->empty() ? "" : name->front().text;
      scope.arguments["TARGET"].value = {{section.name}};
    } else if (!line.key.starts_with("@ACTIVE") && !line.key.starts_with("@GENERATOR")) {
      apply_key(applied, line, open, scope, yields);
    }
  }
}

void SectionBuilder::apply_key(const Template& applied, const Statement& line, OpenSection& open,
                               const Scope& scope, bool yields) {
  const auto is_own = [&](const Key& key) { return std::ranges::count(key.setters, &applied) > 0; };
  const Key* existing = yields ? find_key(open.section.keys, line.key) : nullptr;
  if (existing != nullptr && !is_own(*existing)) return;
  std::optional<Value> value = substitute(line.items(), open, scope);
  const std::optional<std::string> name = value ? key_name(line, open, scope) : std::nullopt;
  if (!value || !name) return;
  budget_.spend(1 + name->size() / 64, line.name());
  Key& key = open.section.keys[with_ticket(*name, next_ticket_)];
  key.value = std::move(*value);
  key.origin = line.name();
  if (yields && !is_own(key)) key.setters.push_back(&applied);
}

Scope SectionBuilder::with_arguments(const Value& call, OpenSection& open, const Scope& outer) {
  Scope scope{.parent = &outer};
  for (const Item& item : std::span(call).subspan(1)) {
    if (const size_t equals = item.text.find('='); equals != npos) {
      const std::string name(trim(std::string_view(item.text).substr(0, equals)));
      if (std::optional<Value> value = substitute(argument_value(item, equals), open, scope))
        scope.arguments[name] = {std::move(*value), narrowed(item.origin, name)};
    } else if (is_bare_word(item.text)) {
      scope.arguments[item.text].value = {{"1"}};
    }
  }
  return scope;
}

void SectionBuilder::call_mixin(const Statement& line, OpenSection& open, const Scope& outer, bool yields) {
  const std::optional<Value> call = substitute(line.items(), open, outer, true);
  if (!call || call->empty()) return;
  const Item& name = call->front();
  const Template* mixin = templates_.find_mixin(name.text);
  if (mixin == nullptr) {
    open.section.unexpanded = true;
    if (name.origin.in_car() && !name.text.empty())
      open.section.problems.push_back(
          {.kind = ProblemKind::undefined, .origin = name.origin, .name = name.text, .noun = "mixin"});
    return;
  }
  const Level level(*this, name.origin, name.text, "mixin");
  apply(*mixin, open, with_arguments(*call, open, outer), yields);
}

void SectionBuilder::generate(const Statement& line, const Template* within, OpenSection& host,
                              const Scope& outer) {
  const std::optional<Value> call = substitute(line.items(), host, outer, true);
  if (!call || call->empty()) return;
  const Scope scope = with_arguments(*call, host, outer);
  const std::string_view target = call->front().text;
  const size_t colon = target.find(':');
  const std::string_view name = trim(target.substr(colon + 1));
  const Origin origin = narrowed(call->front().origin, name);
  const Template* generated = templates_.find_template(name);
  if (generated == nullptr) {
    if (origin.in_car() && !name.empty())
      problems_.push_back(
          {.kind = ProblemKind::undefined, .origin = origin, .name = std::string(name), .noun = "template"});
    return;
  }
  Generator generator{line, within, host, std::string(colon == npos ? "" : trim(target.substr(0, colon)))};
  add_with_parents(*generated, generator.templates, origin);
  for (const Item& item : std::span(*call).subspan(1)) {
    if (item.text.find('=') == npos && !is_bare_word(item.text))
      generator.counts.push_back(whole_number(item));
  }
  if (generator.counts.size() > limits::depth) stop_at_limit(origin, limits::depth, "loops in one generator");
  double rounds = 1;
  for (const int count : generator.counts) rounds *= std::max(count, 0);
  if (!(static_cast<double>(rounds_) + rounds <= limits::rounds))
    stop_at_limit({&line, line.value}, limits::rounds, "rounds of generators");
  rounds_ += static_cast<size_t>(rounds);
  if (rounds == 0) return;
  if (const Statement* starts = first_line(*generated, starting_index))
    generator.starts = substitute(starts->items(), host, scope).value_or(Value());
  const Level level(*this, origin, name, "template");
  run_rounds(generator, scope, 0);
}

void SectionBuilder::run_rounds(const Generator& generator, const Scope& outer, size_t loop) {
  Scope scope{.parent = &outer};
  budget_.spend(1, generator.line.name());
  if (loop < generator.counts.size()) {
    const int start = loop < generator.starts.size() ? whole_number(generator.starts[loop]) : 1;
    for (int round = 0; round < generator.counts[loop]; ++round) {
      scope.arguments[std::to_string(loop + 1)].value = {{std::to_string(start + round)}};
      run_rounds(generator, scope, loop + 1);
    }
    return;
  }
  if (generator.within != nullptr) {
    budget_.spend(generator.within->lines.size() / 8, generator.line.name());
    for (const Statement* line : generator.within->lines) {
      const size_t colon = line->key.find(':');
      if (colon == npos || trim(line->key.substr(0, colon)) != generator.line.key) continue;
      const std::string_view name = trim(line->key.substr(colon + 1));
      if (std::optional<Value> value = substitute(line->items(), generator.host, scope))
        scope.arguments[std::string(name)] = {std::move(*value), {line, name}};
    }
  }
  OpenSection made{{.name = generator.section_name, .origin = generator.host.section.origin},
                   generator.templates};
  begin(made, scope);
  end(made, scope);
}

}  // namespace scrutineer::csp
