#pragma once

#include <set>
#include <string>
#include <vector>

#include "car/csp/config_names.hpp"
#include "csp/lua/tokens.hpp"

namespace scrutineer::csp {

/// Reads a car's Lua scripts and the modules that they require. None is ever run.
class LuaScripts {
 public:
  LuaScripts(Resolver& resolver, Record& record) : resolver_(resolver), record_(record) {}

  /// Checks its syntax and files, and adds the names that it makes to the resolver's.
  void read(const LuaScript& main);
  /// The nodes that all the scripts read so far ask for.
  void look_up_nodes();

  /// All that were read, in that order.
  std::vector<const model::File*> files;

 private:
  /// A call of a function by its name.
  struct Call {
    const model::File* file = nullptr;
    std::string_view function;
    /// What stands before the dot, as `ac` does; empty for a method or a global.
    std::string_view table;
    /// The literal string that an argument is, or else starts with.
    std::string_view literal;
    bool is_whole = false;
    NameScope name_scope;
  };

  /// One script with its modules.
  struct Program {
    std::vector<LuaScript> waiting;
    std::vector<std::string> folders;
    /// It adds to the folders in a way that cannot be followed.
    bool searches_elsewhere = false;
  };

  static std::vector<Call> calls_in(const std::vector<Token>& tokens, const LuaScript& script);
  void read_one(const LuaScript& script, Program& program);
  void require(const Call& call, Program& program);
  void follow(const Call& call, std::string_view noun, const Program& program);
  void load_model(const Call& call, const Program& program);
  Resolver::Found find_file(const Call& call, std::vector<std::string> folders) const;
  Answer find_setup_item(std::string_view name) const;
  static Resolver::Query asked_by(const Call& call);

  Resolver& resolver_;
  Record& record_;
  std::set<const char*> read_;
  std::vector<Call> node_calls_;
  /// Why scripts may know nodes that no file tells of.
  model::Cause unknown_nodes_ = nullptr;
};

}  // namespace scrutineer::csp
