#include "csp/language/expander.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/causes.hpp"
#include "csp/language/include_search.hpp"
#include "csp/language/section_builder.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

using Folder = IncludeSearch::Folder;
using Outcome = LuaResult::Outcome;

std::string joined(const Key* key, std::string_view separator) {
  std::vector<std::string> texts;
  for (const Item& item : key == nullptr ? Value() : key->value) texts.push_back(item.text);
  return join(texts, separator);
}

Item first_item(const Section& section, std::string_view name) {
  const Key* key = find_key(section.keys, name);
  return key == nullptr || key->value.empty() ? Item{.origin = section.origin} : key->value.front();
}

class Expander {
 public:
  explicit Expander(Environment& environment)
      : environment_(environment),
        ended_(environment.reader),
        substituter_(ended_, environment.budget),
        search_(environment.sources),
        builder_(templates_, substituter_, environment.budget, result_.problems,
                 [this](Section section, const Scope& scope) { take(std::move(section), scope); }) {}

  Expansion expand(const model::File& config, bool in_game) {
    environment_.budget.begin_config();
    try {
      read_files_.insert(fold_file_name(config.name()));
      read(config, {in_game, std::string(parent_path(config.path()))}, scopes_.emplace_back());
      finish();
    } catch (Stop& stop) {
      if (!stop.problem.origin.in_car()) stop.problem.origin = last_in_car_;
      result_.problems = {std::move(stop.problem)};
      result_.includes.clear();
      result_.arguments.clear();
      result_.stopped = true;
      result_.incomplete = model::causes::damaged;
    }
    return std::move(result_);
  }

 private:
  /// What the lines below a header go into.
  struct Targets {
    std::deque<OpenSection> sections;
    std::vector<Template*> templates;
  };

  void read(const model::File& file, Folder folder, const Scope& outer) {
    if (!folder.in_game && std::ranges::count(result_.files, &file) == 0) {
      result_.files.push_back(&file);
      note_warnings(environment_.sources.read(file, false));
    }
    const Source* source = environment_.sources.read(file, folder.in_game);
    if (source == nullptr) return lose(file.cause());
    if (source->statements.empty() && looks_like_utf16(file.text().value_or("")))
      lose(model::causes::damaged);
    current_ = std::move(folder);
    Scope& scope = scopes_.emplace_back(Scope{.parent = &outer, .lasting = true});
    Targets targets;
    for (const Statement& statement : source->statements) {
      environment_.budget.spend(
          1 + targets.templates.size() + statement.header.size() / (statement.is_header ? 4 : 64),
          statement.name());
      if (statement.is_header) {
        for (OpenSection& open : targets.sections) builder_.end(open, scope);
        if (!source->in_game) last_in_car_ = statement.name();
        targets = open_stretch(statement, scope);
        for (OpenSection& open : targets.sections) builder_.begin(open, scope);
        continue;
      }
      for (Template* opened : targets.templates) opened->lines.push_back(&statement);
      for (OpenSection& open : targets.sections) builder_.add_line(open, statement, scope);
    }
    for (OpenSection& open : targets.sections) builder_.end(open, scope);
  }

  void note_warnings(const Source* source) {
    if (source == nullptr) return;
    for (const ParseWarning& warning : source->warnings) {
      const Statement& statement = source->statements[warning.statement];
      result_.problems.push_back({warning.kind, {&statement, warning.text}, std::string(statement.key)});
      if (warning.kind == ProblemKind::open_quote) lose(model::causes::damaged);
    }
  }

  void lose(model::Cause cause) {
    if (result_.incomplete == nullptr) result_.incomplete = cause;
  }

  Targets open_stretch(const Statement& header, const Scope& scope) {
    const size_t colon = header.header.find(':');
    const std::string prefix(colon == npos ? "" : trim(header.header.substr(0, colon)));
    const std::string_view rest = trim(header.header.substr(colon + 1));
    Targets targets;
    if (prefix == "TEMPLATE" || prefix == "MIXIN") {
      targets.templates = templates_.open(header, rest, prefix == "MIXIN", scope);
    } else if (prefix == "INCLUDE" || prefix == "FUNCTION" || prefix == "USE") {
      Section& section = targets.sections.emplace_back(OpenSection{{prefix, header.name()}}).section;
      const char* key = prefix == "INCLUDE" ? "INCLUDE" : prefix == "USE" ? "FILE" : "NAME";
      section.keys[key] = {split_items(rest, &header), header.name()};
    } else {
      open_sections(header, prefix, rest, targets.sections);
    }
    return targets;
  }

  void open_sections(const Statement& header, const std::string& prefix, std::string_view list,
                     std::deque<OpenSection>& sections) {
    std::vector<std::string_view> names = split(list, ',');
    for (std::string_view& name : names) name = trim(name);
    std::erase(names, "");
    if (names.size() > limits::sections) stop_at_limit(header.name(), limits::sections, "sections");
    std::vector<const Template*> used;
    std::vector<Problem> unknown;
    for (size_t i = names.size(); i-- > 0;) {
      if (const Template* found = templates_.find_template(names[i])) {
        add_with_parents(*found, used, header.name());
      } else if (!header.source->in_game && !header.cuts_value) {
        unknown.push_back(
            {ProblemKind::undefined, {&header, names[i]}, std::string(names[i]), "", prefix, "section"});
      }
    }
    if (!used.empty()) {
      sections.push_back({{prefix, header.name()}, std::move(used)});
    } else {
      if (names.empty()) names.emplace_back();
      for (const std::string_view name : names) sections.push_back({{std::string(name), header.name()}});
    }
    sections.front().section.problems = std::move(unknown);
  }

  bool is_active(Section& section, const Scope& scope) {
    const auto key = section.keys.find("ACTIVE");
    if (key == section.keys.end()) return true;
    Value& value = key->second.value;
    if (value.empty()) return false;
    const Item written = value.front();
    const bool is_idle_variable = section.name == "INCLUDE" && written.text.starts_with('$');
    if (!written.is_expression && !is_idle_variable) return is_true(value);
    const Scope own{.parent = &scope, .section = &section.keys};
    const std::optional<Value> computed = substituter_.substitute({written}, {own, section.problems});
    const bool holds = computed && is_true(*computed);
    if (written.is_expression) return holds;
    if (holds && written.origin.in_car())
      result_.problems.push_back({ProblemKind::include_never_active, written.origin, written.text});
    return false;
  }

  void switch_off(Section& section) {
    // Why ACTIVE came out false matters, unlike anything else in the section.
    const Statement* line = section.keys["ACTIVE"].origin.statement;
    for (Problem& problem : section.problems) {
      if (problem.origin.statement == line) keep(std::move(problem), section);
    }
    std::vector<Problem> unset;
    substituter_.variables.add_unset(section.keys["ACTIVE"], true, unset);
    for (Problem& problem : unset) {
      if (problem.kind != ProblemKind::variable_left_alone) result_.problems.push_back(std::move(problem));
    }
    section = {section.name, section.origin, {{"ACTIVE", {{{"0"}}}}}};
  }

  /// A variable that seems unset may come from a template that is not at hand.
  void keep(Problem problem, const Section& section) {
    if (!section.unexpanded || problem.noun != "variable" || !problem.meant.empty())
      result_.problems.push_back(std::move(problem));
  }

  void take(Section section, const Scope& scope) {
    const bool includes = section.name.starts_with("INCLUDE") && section.keys.contains("INCLUDE");
    const bool is_output = !includes && section.name != "FUNCTION" && section.name != "USE";
    if (!is_active(section, scope)) {
      switch_off(section);
      if (is_output) ended_.add(std::move(section));
      return;
    }
    if (is_output && !section.keys.empty()) return ended_.add(std::move(section));
    if (includes) {
      include_all(section, scope);
    } else if (section.name == "FUNCTION") {
      define_function(section);
    } else if (section.name == "USE") {
      use(first_item(section, "FILE"));
    } else if (section.unexpanded) {
      return ended_.add(std::move(section));
    }
    for (Problem& problem : section.problems) {
      // With no keys below it, a header is a title or a leftover, unless it is a template's very name.
      if (problem.noun == "section") problem.noun = "empty section";
      keep(std::move(problem), section);
    }
  }

  void define_function(const Section& section) {
    const Item name = first_item(section, "NAME");
    const Item code = first_item(section, "CODE");
    const LuaResult result =
        substituter_.run(formatted("function {}({})\n{}\nend", name.text,
                                   joined(find_key(section.keys, "ARGUMENTS"), ","), code.text),
                         code.origin);
    if (result.outcome != Outcome::fine && code.origin.in_car()) fail_lua(code.origin, name.text, result);
  }

  void fail_lua(const Origin& origin, const std::string& name, const LuaResult& result) {
    result_.problems.push_back({ProblemKind::lua_fails, origin, name, "", result.message});
    lose(model::causes::damaged);
  }

  void use(const Item& name) {
    const IncludeSearch::Found found = find(name);
    if (found.file == nullptr || !read_files_.insert(fold_file_name(found.file->name())).second) return;
    if (!found.folder.in_game) result_.scripts.push_back(found.file);
    std::string_view code = found.file->text().value_or("");
    if (code.starts_with(utf8_bom)) code.remove_prefix(utf8_bom.size());
    const LuaResult result = substituter_.run(code, name.origin);
    if (result.outcome != Outcome::fine && !found.folder.in_game) fail_lua(name.origin, name.text, result);
  }

  /// A slip for a standard include gives that one, so that its templates are not reported as well.
  IncludeSearch::Found find(const Item& name) {
    IncludeSearch::Found found = search_.find(name.text, current_);
    // The catalogue does not know what these define.
    if (found.file == nullptr && found && found.standard->name.starts_with("common/functions"))
      result_.uses_unknown = true;
    if (!name.origin.in_car()) return found;
    Include& asked = result_.includes.emplace_back(Include{name.origin, name.text});
    if (found) return found;
    const std::string folded = fold_file_name(name.text);
    const bool is_shipped = std::ranges::any_of(
        environment_.shipped_includes, [&](const std::string& pattern) { return like(folded, pattern); });
    found.standard = IncludeSearch::near_miss(name.text);
    if (found.standard != nullptr && (found.cause == nullptr || folded.find('/') != npos)) {
      asked.meant = found.standard->name;
    } else if (is_shipped) {
      result_.uses_unknown = true;
      asked.missing_from_game = environment_.sources.game != nullptr;
      if (!asked.missing_from_game) asked.unknown = causes::newer;
    } else {
      result_.lacks_include = true;
      lose(found.cause);
      asked.unknown = found.cause;
      asked.outside = !confined_path(join_path(current_.path, name.text)) || name.text.starts_with('/') ||
                      name.text.find(':') != npos;
      if (asked.outside && asked.unknown == nullptr) lose(model::causes::missing);
    }
    if (asked.unknown != nullptr) return {};
    asked.missing = true;
    const char* detail = asked.outside ? "outside" : asked.missing_from_game ? "game" : "";
    result_.problems.push_back(
        {ProblemKind::missing_include, asked.origin, asked.name, asked.meant, detail, "include"});
    return found;
  }

  void include_all(Section& section, const Scope& outer) {
    // Templates outlive the include, and an enclosing generator's scope does not.
    const Scope* lasting = &outer;
    while (!lasting->lasting) lasting = lasting->parent;
    Scope& scope = scopes_.emplace_back(Scope{.parent = lasting, .lasting = true});
    const Key files = std::move(section.keys.extract("INCLUDE").mapped());
    std::string parameters;
    for (auto& [name, key] : section.keys) {
      parameters += formatted("\n{}={}", name, joined(&key, "\r"));
      if (name.starts_with("VAR") && !key.value.empty()) {
        scope.parameters[key.value.front().text] = {{key.value.begin() + 1, key.value.end()}, key.origin};
      } else {
        scope.parameters[name] = key;
      }
    }
    const Folder including = current_;
    for (const Item& name :
         substituter_.substitute(files.value, {scope, section.problems}).value_or(Value())) {
      environment_.budget.spend(50 + parameters.size() / 8, name.origin);
      if (!name.text.empty()) include(name, parameters, scope);
    }
    current_ = including;
  }

  void include(const Item& name, const std::string& parameters, const Scope& scope) {
    const std::string identity = std::string(file_name(fold_file_name(name.text))) + parameters;
    if (read_files_.contains(identity)) return;
    if (++includes_ > limits::includes) stop_at_limit(name.origin, limits::includes, "includes");
    const IncludeSearch::Found found = find(name);
    if (!found) return;
    read_files_.insert(identity);
    if (found.standard != nullptr) builder_.add_arguments(*found.standard, scope, result_.arguments);
    if (found.file == nullptr) {
      if (found.folder.in_game) current_ = found.folder;
      result_.unexpanded.push_back(found.standard);
      return templates_.add_unexpanded(*found.standard, scope);
    }
    const SectionBuilder::Level level(builder_, name.origin, name.text, "include");
    read(*found.file, found.folder, scope);
  }

  void finish() {
    result_.sections = number_and_merge(ended_.take());
    for (Section& section : result_.sections) {
      if (!section.active()) continue;
      for (Problem& problem : std::exchange(section.problems, {})) keep(std::move(problem), section);
      for (const auto& [name, key] : section.keys) {
        // CSP reads only keys in capitals. The others are parameters, which may be optional.
        if (name == upper(name)) substituter_.variables.add_unset(key, section.unexpanded, result_.problems);
      }
      for (const Argument& argument : section.arguments) add_unset(argument);
    }
    for (const Argument& argument : result_.arguments) add_unset(argument);
    for (const auto& [name, defined] : templates_.templates) {
      if (defined.defined) {
        result_.templates.insert(name);
      } else if (defined.origin.in_car()) {
        result_.problems.push_back(
            {.kind = ProblemKind::undefined, .origin = defined.origin, .name = name, .noun = "template"});
      }
    }
    result_.variables = substituter_.variables.used();
    for (const auto& entry : templates_.mixins) result_.mixins.insert(entry.first);
  }

  void add_unset(const Argument& argument) {
    substituter_.variables.add_unset({argument.value, argument.origin}, false, result_.problems);
  }

  Environment& environment_;
  Expansion result_;
  EndedSections ended_;
  Templates templates_;
  Substituter substituter_;
  IncludeSearch search_;
  SectionBuilder builder_;
  std::deque<Scope> scopes_;
  /// The last name of each, with its parameters.
  std::set<std::string> read_files_;
  size_t includes_ = 0;
  Folder current_;
  /// Where a limit is reported that was reached within a standard include.
  Origin last_in_car_;
};

}  // namespace

Expansion expand(const model::File& config, Environment& environment, bool in_game) {
  return Expander(environment).expand(config, in_game);
}

}  // namespace scrutineer::csp
