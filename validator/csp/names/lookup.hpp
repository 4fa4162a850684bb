#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include "asset/file.hpp"
#include "csp/causes.hpp"
#include "csp/problem_kind.hpp"

namespace scrutineer::csp {

struct Include;

enum class Match { found, absent, other_case, only_null, outside, made_later };

/// What came of looking for a name.
struct Answer {
  Match match = Match::found;
  /// Why an absent name may exist all the same.
  model::Cause unknown = nullptr;
  std::string meant;
};

/// Where a config or script writes something, and what for.
struct UseSite {
  const model::File* file = nullptr;
  std::string_view place;
  /// "[EMISSIVE_...] NAME", or a function's name.
  std::string asker;
  /// Stays the same when lines move.
  std::string identity;
  /// The key or call that it is part of.
  std::string_view within;
};

/// A name that a config or script asks for.
struct Lookup {
  std::string_view noun;
  std::string name;
  UseSite site;
  Answer answer;
  /// Further names from the same place that fail too, as those of a generator do.
  size_t more = 0;
  bool in_script = false;
};

/// Something that CSP passes over in silence, or cannot get past.
struct Diagnostic {
  ProblemKind kind{};
  UseSite site;
  std::string name;
  std::string meant;
  std::string detail;
  std::string_view noun;
  bool defined_by_car = false;
};

struct IncludeLine {
  UseSite site;
  const Include* include = nullptr;
};

/// A Lua file, or Lua in a config, that was compiled.
struct CompiledScript {
  const model::File* file = nullptr;
  std::string_view code;
  const Diagnostic* syntax_error = nullptr;
  std::vector<const Diagnostic*> crowded_functions;
};

/// What is known of a car's configs and scripts, each place once however many sections or skins use it.
class Record {
 public:
  void add(Lookup lookup);
  /// Null if it is known already.
  const Diagnostic* add(Diagnostic diagnostic);
  void add(IncludeLine line);

  std::deque<Lookup> lookups;
  std::deque<Diagnostic> diagnostics;
  std::deque<IncludeLine> includes;
  std::deque<CompiledScript> scripts;

 private:
  using Place = std::pair<const char*, std::string_view>;

  struct Seen {
    Lookup* lookup = nullptr;
    std::unordered_set<std::string> failed;
  };

  void claim_identity(Lookup& lookup);

  std::map<Place, Seen> looked_up_;
  std::set<std::tuple<const char*, ProblemKind, std::string>> diagnosed_;
  std::map<std::pair<const char*, std::string_view>, IncludeLine*> included_;
  /// The key and noun of each lookup that failed.
  std::set<Place> failed_keys_;
};

}  // namespace scrutineer::csp
