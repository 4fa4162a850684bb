#pragma once

#include <functional>
#include <utility>

#include "csp/language/substitution.hpp"
#include "csp/language/templates.hpp"

namespace scrutineer::csp {

/// A section that has not ended yet.
struct OpenSection {
  Section section;
  /// With their parents, in the order in which they apply.
  std::vector<const Template*> templates;
  /// The keys that were used as variables.
  std::vector<std::string> referenced;
};

/// Fills sections from their own lines, templates, mixins and generators. Throws Stop.
class SectionBuilder {
 public:
  /// Takes each section as it ends, generated ones too.
  using Sink = std::function<void(Section section, const Scope& scope)>;

  SectionBuilder(const Templates& templates, Substituter& substituter, Budget& budget,
                 std::vector<Problem>& problems, Sink sink)
      : templates_(templates),
        substituter_(substituter),
        budget_(budget),
        problems_(problems),
        sink_(std::move(sink)) {}

  void begin(OpenSection& open, const Scope& outer);
  void add_line(OpenSection& open, const Statement& line, Scope& file_scope);
  void end(OpenSection& open, const Scope& outer);

  /// What the scope gives for the parameters of a standard include, template or mixin.
  void add_arguments(const Standard& callee, const Scope& scope, std::vector<Argument>& arguments);

  /// One level of includes, mixins and generators.
  class Level {
   public:
    Level(SectionBuilder& builder, const Origin& origin, std::string_view name, std::string_view noun);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --depth_; }

   private:
    size_t& depth_;
  };

 private:
  struct Generator;

  static Scope scope_of(const OpenSection& open, const Scope& outer);
  std::optional<Value> substitute(const Value& value, OpenSection& open, const Scope& scope,
                                  bool is_call = false);
  std::optional<std::string> key_name(const Statement& line, OpenSection& open, const Scope& scope);
  void apply_templates(OpenSection& open, const Scope& outer, bool early);
  void apply(const Template& applied, OpenSection& open, const Scope& outer, bool yields);
  void apply_key(const Template& applied, const Statement& line, OpenSection& open, const Scope& scope,
                 bool yields);
  void call_mixin(const Statement& line, OpenSection& open, const Scope& outer, bool yields);
  void generate(const Statement& line, const Template* within, OpenSection& host, const Scope& outer);
  void run_rounds(const Generator& generator, const Scope& outer, size_t loop);
  Scope with_arguments(const Value& call, OpenSection& open, const Scope& outer);

  const Templates& templates_;
  Substituter& substituter_;
  Budget& budget_;
  std::vector<Problem>& problems_;
  const Sink sink_;
  size_t next_ticket_ = 0;
  size_t rounds_ = 0;
  size_t depth_ = 0;
  bool erase_referenced_ = false;
};

}  // namespace scrutineer::csp
