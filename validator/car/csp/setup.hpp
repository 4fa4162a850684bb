#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "csp/config/config.hpp"
#include "csp/conventions.hpp"

namespace scrutineer::model {
class Car;
}  // namespace scrutineer::model

namespace scrutineer::csp {

struct Environment;

/// What CSP makes of one car.
class Setup {
 public:
  /// Attaches itself to the car. Reads only car.ini's VERSION, which decides how the other INIs are read.
  Setup(model::Car& of_car, const Conventions& by_conventions);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;
  ~Setup();

  /// Expands the configs, whose `file` and `schema` are given, and looks up all that they and the scripts
  /// name. `from_game` are CSP's own for this car.
  void read(std::vector<Config> found, std::vector<Config> from_game = {});

  /// extended, encrypted or protected, for a car that cannot do without CSP; else empty.
  std::string_view need() const;
  /// One line for the report.
  std::string remark() const;
  /// The car needs CSP, and its config switches this data file off.
  bool switches_off(std::string_view data_file) const;
  const Config* config_of(const model::File& file, const model::PatchConventions& schema) const;
  /// Why the configs may hold more than is known.
  model::Cause incomplete() const;

  const model::Car& car;
  const Conventions& conventions;
  const bool extended;
  /// The car's own come before the skins'.
  std::vector<Config> configs;
  /// CSP's own configs for the car. They make and hide names, and their faults are not the car's.
  std::vector<Config> shipped;
  Record record;
  std::vector<const model::File*> lua_files;
  /// Some names were not looked up, since there are too many.
  bool past_name_limit = false;
  /// Nodes that the car's config hides, and all below them.
  std::set<std::string_view> hidden;

 private:
  void expand_configs();
  void expand_one(Config& config);
  /// The car's own config sets this switch.
  bool sets(std::string_view section, std::string_view key) const;

  std::unique_ptr<Environment> environment_;
};

}  // namespace scrutineer::csp
