#include "csp/config/config_problems.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::csp {
namespace {

constexpr size_t most_problems = 2'000;

/// Without the number or dots that a section's name ends in, and the digits that it starts with.
std::string_view stem_of(std::string_view name) {
  name.remove_prefix(std::min(name.size(), name.find_first_not_of("0123456789")));
  if (name.ends_with("\xE2\x80\xA6")) name.remove_suffix(3);
  const size_t last = name.find_last_not_of("0123456789.");
  return last != std::string_view::npos && name[last] == '_' ? name.substr(0, last) : name;
}

class Classifier {
 public:
  Classifier(Config& config, const Config* of_car, const Conventions& conventions)
      : expansion_(config.expansion),
        of_car_(of_car == nullptr ? nullptr : &of_car->expansion),
        conventions_(conventions),
        knows_includes_(!expansion_.uses_unknown && !expansion_.lacks_include &&
                        expansion_.incomplete == nullptr) {}

  /// False if it is no problem after all, or cannot be judged.
  bool explain(Problem& problem) {
    if (problem.kind == ProblemKind::undefined) return explain_unknown(problem);
    if (problem.noun == "function")
      return find_standard("function", problem.name) == nullptr
                 ? !problem.meant.empty() || knows_everything()
                 : expansion_.unexpanded.empty() && knows_includes_;
    if (problem.kind == ProblemKind::lost_line || problem.noun == "variable" ||
        problem.kind == ProblemKind::variable_left_alone)
      return !is_like_any(site_of(problem.origin).identity, conventions_.free_text);
    return true;
  }

 private:
  bool knows_everything() const { return knows_includes_ && expansion_.unexpanded.empty(); }

  bool explain_unknown(Problem& problem) {
    const bool is_empty = problem.noun == "empty section";
    // In `[NAME : Template]`, the detail is NAME.
    const bool is_header = is_empty || (problem.noun == "section" && problem.detail.empty());
    if (problem.noun != "mixin") problem.noun = "template";
    problem.detail.clear();
    const auto defined_in = [&](const Expansion& expansion) -> const auto& {
      return problem.noun == "mixin" ? expansion.mixins : expansion.templates;
    };
    const Standard* standard = find_standard(problem.noun, problem.name);
    if (defined_in(expansion_).contains(problem.name)) {
      problem.kind = ProblemKind::template_out_of_reach;
      problem.detail = standard == nullptr ? "" : standard->file;
      return true;
    }
    if (standard != nullptr) {
      problem.kind = ProblemKind::template_not_included;
      problem.detail = standard->file;
      return knows_includes_ && lacking_.insert(standard->file).second;
    }
    problem.kind = ProblemKind::template_unknown;
    if (of_car_ != nullptr && defined_in(*of_car_).contains(problem.name)) {
      problem.defined_by_car = true;
      return knows_includes_;
    }
    const std::string_view first_word = split(problem.name, '_').front();
    const bool looks_built_in = is_header && first_word == upper(first_word);
    if (looks_built_in && (is_empty || !has_parameters(problem))) return explain_built_in(problem, is_empty);
    problem.meant = meant_template(problem, defined_in(expansion_));
    if (!problem.meant.empty() || looks_built_in || is_empty) return !problem.meant.empty();
    if (knows_includes_ && !knows_everything()) expansion_.uses_unknown = true;
    return knows_everything();
  }

  /// The lines below the header have keys in mixed case only, which CSP's own sections never have.
  static bool has_parameters(const Problem& problem) {
    const std::vector<Statement>& statements = problem.origin.statement->source->statements;
    const Statement* first = problem.origin.statement + 1;
    const Statement* end = std::find_if(first, statements.data() + statements.size(),
                                        [](const Statement& line) { return line.is_header; });
    return std::any_of(first, end, [](const Statement& line) { return line.key != upper(line.key); }) &&
           std::none_of(first, end,
                        [](const Statement& line) { return line.key != "@" && line.key == upper(line.key); });
  }

  std::string meant_template(const Problem& problem,
                             const std::set<std::string, std::less<>>& defined) const {
    constexpr size_t long_name = 20;
    std::vector<std::string_view> names = standard_names(problem.noun);
    if (defined.size() <= most_problems) names.insert(names.end(), defined.begin(), defined.end());
    for (const std::string_view name : {std::string_view(problem.name), stem_of(problem.name)}) {
      const std::optional<Nearest> found = nearest(name, names);
      if (!found) continue;
      // Two letters away from a standard name may well be a newer one.
      const std::string_view meant = names[found->index];
      if (found->distance < 2 || knows_everything() || name.size() >= long_name ||
          find_standard(problem.noun, meant) == nullptr)
        return std::string(meant);
    }
    return "";
  }

  bool explain_built_in(Problem& problem, bool is_empty) const {
    constexpr size_t shortest = 8;
    if (is_empty) return false;
    std::vector<std::string_view> names;
    for (const Conventions::Naming& naming : conventions_.namings) {
      for (const std::string_view pattern : naming.sections) {
        if (pattern != "*" && like(problem.name, pattern)) return false;
        if (pattern.size() > shortest) names.push_back(pattern.substr(0, pattern.find('*')));
      }
    }
    // A mark in front of a name is how modders switch a section off.
    if (problem.name.front() < 'A' || problem.name.front() > 'Z') return false;
    const std::string_view stem = stem_of(problem.name);
    const std::optional<Nearest> found = nearest(stem, names);
    if (!found || found->distance > 1 || stem.ends_with(names[found->index])) return false;
    problem.kind = ProblemKind::section_misspelt;
    problem.meant = std::string(names[found->index]) + problem.name.substr(stem.size());
    return true;
  }

  Expansion& expansion_;
  const Expansion* const of_car_;
  const Conventions& conventions_;
  const bool knows_includes_;
  /// One finding for each include that is lacking.
  std::set<std::string_view> lacking_;
};

/// A slip in a key that names something. Its singular or plural may be a synonym that CSP takes.
std::optional<std::string_view> meant_key(const Section& section, const std::string& name,
                                          const Conventions& conventions) {
  constexpr size_t shortest = 6;
  for (const Conventions::Naming& naming : conventions.namings) {
    if (!is_like_any(section.name, naming.sections)) continue;
    for (const std::string& known : naming.keys) {
      const std::optional<int> distance =
          known.ends_with('#') || section.keys.contains(known) ? std::nullopt : misspelling(known, name);
      const bool is_slip =
          distance == 1 && known.size() >= shortest && !known.starts_with(name) && !name.starts_with(known);
      if (is_slip || (distance == 0 && name.front() != '_')) return known;
    }
  }
  return std::nullopt;
}

void add_misspelt_keys(Expansion& expansion, const Conventions& conventions) {
  size_t keys_left = 20'000;
  for (const Section& section : expansion.sections) {
    if (!section.active() || section.unexpanded || !section.standards.empty()) continue;
    // A name in mixed case is that of a template which failed, and has been reported.
    if (const std::string_view start = std::string_view(section.name).substr(0, section.name.find('_'));
        start != upper(start))
      continue;
    for (const auto& [name, key] : section.keys) {
      if (!key.origin.in_car() || expansion.variables.contains(key.origin.text.data())) continue;
      if (keys_left-- == 0) return;
      if (const std::optional<std::string_view> meant = meant_key(section, name, conventions))
        expansion.problems.push_back({ProblemKind::key_misspelt, key.origin, name, std::string(*meant)});
    }
  }
}

}  // namespace

UseSite site_of(const Origin& origin) {
  constexpr size_t longest = 80;
  if (!origin.in_car()) return {};
  const Statement& statement = *origin.statement;
  const std::string_view header =
      trim(statement.header.substr(0, std::min<size_t>(statement.header.find('\n'), 1'000)));
  const std::string_view key = statement.key.substr(0, 1'000);
  return {&origin.file(), origin.text,
          std::string(trim(formatted("[{}] {}", shortened(header, longest), shortened(key, longest)))),
          formatted("{}/{}", header, key), statement.name().text};
}

void record_problems(Config& config, const Config* of_car, const Conventions& conventions, Record& record) {
  add_misspelt_keys(config.expansion, conventions);
  std::vector<Problem> problems = std::move(config.expansion.problems);
  const auto place = [](const Problem& problem) {
    return std::pair(problem.origin.text.data(), problem.kind);
  };
  std::set<std::pair<std::pair<const char*, ProblemKind>, std::string>> seen;
  std::erase_if(problems,
                [&](const Problem& problem) { return !seen.emplace(place(problem), problem.name).second; });
  problems.resize(std::min(problems.size(), most_problems));
  Classifier classifier(config, of_car, conventions);
  for (Problem& problem : problems) {
    if (!classifier.explain(problem)) continue;
    UseSite site = site_of(problem.origin);
    if (site.file == nullptr) site = {config.file, config.file->text().value_or("").substr(0, 0)};
    site.identity += "/" + problem.name;
    record.add(Diagnostic{problem.kind, std::move(site), std::move(problem.name), std::move(problem.meant),
                          std::move(problem.detail), problem.noun, problem.defined_by_car});
  }
  for (const Include& include : config.expansion.includes) {
    UseSite site = site_of(include.origin);
    site.identity += "/" + include.name;
    record.add(IncludeLine{std::move(site), &include});
  }
}

}  // namespace scrutineer::csp
