#pragma once

#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "csp/language/catalogue.hpp"
#include "csp/language/keys.hpp"

namespace scrutineer::csp {

/// Something that CSP passes over in silence, or cannot get past.
struct Problem {
  ProblemKind kind{};
  Origin origin;
  /// The file, template or variable concerned.
  std::string name;
  /// The known name that it nearly is.
  std::string meant;
  /// What the kind has to add: Lua's message, or the file that would define the name.
  std::string detail;
  /// What the name is meant to be: template, mixin, include or variable.
  std::string_view noun;
  /// A skin uses a template that only the car's config defines.
  bool defined_by_car = false;
};

/// A file that an [INCLUDE] or [USE] of the car names.
struct Include {
  Origin origin;
  std::string name;
  bool missing = false;
  /// Why it cannot be told whether it is there.
  model::Cause unknown = nullptr;
  /// For a missing one: the standard include that it nearly is.
  std::string meant;
  /// Its path leaves the car's folder.
  bool outside = false;
  /// By its path it comes with CSP, but the game's folder lacks it.
  bool missing_from_game = false;
};

/// A value given to a standard include, template or mixin.
struct Argument {
  const Standard* callee = nullptr;
  const Standard::Parameter* parameter = nullptr;
  Value value;
  /// Of the parameter's name.
  Origin origin;
};

struct Section {
  std::string name;
  /// The header that made it; of several that were merged, the first.
  Origin origin;
  Keys keys;
  /// The standard templates and mixins that it uses.
  std::vector<const Standard*> standards;
  std::vector<Argument> arguments;
  /// Those that matter only while it is active.
  std::vector<Problem> problems;
  /// It uses a template or mixin whose text is not at hand.
  bool unexpanded = false;

  bool active() const;
};

/// A config after its includes, variables, templates and expressions.
struct Expansion {
  /// Numbered and merged, in the order in which they first ended.
  std::vector<Section> sections;
  std::vector<Problem> problems;
  std::vector<Include> includes;
  /// Those of standard includes.
  std::vector<Argument> arguments;
  /// The car's files that were read, the config itself first.
  std::vector<const model::File*> files;
  /// The car's Lua files that it ran.
  std::vector<const model::File*> scripts;
  /// The standard includes that are not at hand.
  std::vector<const Standard*> unexpanded;
  /// The names of all that were defined.
  std::set<std::string, std::less<>> templates;
  std::set<std::string, std::less<>> mixins;
  /// Where the name stands of each key that was used as a variable.
  std::unordered_set<const char*> variables;
  /// Why sections may be lacking that make names.
  model::Cause incomplete = nullptr;
  /// It uses a standard include, template or mixin that is newer than the catalogue.
  bool uses_unknown = false;
  /// An include of the car's own is missing, and so perhaps are its templates and functions.
  bool lacks_include = false;
  /// It ran into a limit, which is then its only problem.
  bool stopped = false;
};

/// Ends an expansion.
struct Stop {
  Problem problem;
};

/// Throws Stop.
[[noreturn]] void stop_at_limit(const Origin& origin, size_t limit, std::string_view of_what);

/// Counts what all the configs of one car have cost. Throws Stop.
class Budget {
 public:
  void begin_config() { of_config_ = 0; }
  void spend(size_t work, const Origin& origin);

 private:
  size_t of_config_ = 0;
  size_t of_car_ = 0;
};

/// The name of a key that ends in `_...`, with the ticket that keeps it apart until it is numbered.
std::string with_ticket(std::string key, size_t& next_ticket);

/// Numbers the sections and keys that end in `_...`, and merges sections of one name.
std::vector<Section> number_and_merge(std::vector<Section> ended);

}  // namespace scrutineer::csp
