#pragma once

#include <vector>

#include "car/csp/resolver.hpp"
#include "csp/config/config.hpp"

namespace scrutineer::csp {

/// Lua that a config has CSP run: a file, or text in the config itself.
struct LuaScript {
  const model::File* file = nullptr;
  /// Empty for the whole file.
  std::string_view code;
  NameScope name_scope;
};

/// The names that one config makes and asks for.
class ConfigNames {
 public:
  ConfigNames(Config& config, Resolver& resolver);

  /// These two add to the resolver's names. All configs take each step before any takes the next.
  void insert_models();
  void make_names();
  void find_scripts(std::vector<LuaScript>& scripts);
  void look_up();
  /// The nodes that it hides for every skin.
  std::vector<const model::Node*> hidden();

 private:
  /// One item of a key or parameter that names something.
  struct Use {
    std::string_view noun;
    const Item* item = nullptr;
    /// Null for a parameter of an include.
    const Section* section = nullptr;
  };

  void add_uses(std::string_view noun, const Value& value, const Section* section);
  void add_section(const Section& section);
  void split_meshes(const Section& section);
  void look_up(const Use& use);
  void look_up_default_material(const Section& section);
  void look_up_input_in_name(const Section& section);
  Answer find_image(const Use& use, std::string_view& noun, std::string_view& name);
  Resolver::Found find_file(const Use& use, std::string_view name, std::string_view also_in = "") const;
  Resolver::Query asked_by(const Use& use) const;
  NameScope name_scope(const Section* section = nullptr) const;

  Config& config_;
  Resolver& resolver_;
  std::vector<Use> uses_;
  /// One line on the include serves every section.
  bool default_looked_up_ = false;
};

}  // namespace scrutineer::csp
