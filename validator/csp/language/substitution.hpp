#pragma once

#include <memory>
#include <optional>

#include "csp/language/expansion.hpp"
#include "csp/language/variable_log.hpp"
#include "csp/lua/sandbox.hpp"

namespace scrutineer::csp {

/// Puts variables into items and runs expressions. Lua is started by the first of those. Throws Stop.
class Substituter {
 public:
  Substituter(HostFunctions& host, Budget& budget) : host_(host), budget_(budget) {}

  /// Where one line's substitution looks, and where it leaves what it meets.
  struct Place {
    const Scope& scope;
    std::vector<Problem>& problems;
    /// The keys that were used as variables, if anyone asks.
    std::vector<std::string>* referenced = nullptr;
  };

  /// Empty when the key is dropped. In a call, arguments after the first item are left as they are.
  std::optional<Value> substitute(const Value& value, const Place& place, bool is_call = false);

  /// Runs Lua that defines something.
  LuaResult run(std::string_view code, const Origin& origin);

  VariableLog variables;

 private:
  struct Line {
    const Place& place;
    Value result;
    bool dropped = false;
    /// What went into the expression that is being put together.
    Value pasted;
  };

  void add(const Item& item, Line& line, int depth);
  void add_pasted(const Item& item, const FoundReference& found, Line& line, int depth);
  void finish(Item item, Line& line);
  void evaluate(const Item& expression, Line& line);
  void note_failure(const Item& expression, const LuaResult& result, Line& line);
  Reference::Selection select(const Reference& reference, const Item& item, Line& line, int depth);
  LuaResult charged(LuaResult result, const Origin& origin);
  Sandbox& lua();

  HostFunctions& host_;
  Budget& budget_;
  std::unique_ptr<Sandbox> lua_;
  int64_t steps_charged_ = 0;
};

}  // namespace scrutineer::csp
