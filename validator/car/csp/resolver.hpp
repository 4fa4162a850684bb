#pragma once

#include <set>
#include <span>
#include <string>

#include "car/model/car.hpp"
#include "csp/language/sources.hpp"
#include "csp/names/names.hpp"

namespace scrutineer::csp {

/// Looks up what configs and scripts name, and records the answers.
class Resolver {
 public:
  Resolver(const model::Car& of_car, const Conventions& by_conventions, Record& into);

  struct Found {
    const model::File* file = nullptr;
    Answer answer;
  };

  /// The places where a name is written: as a whole, and a piece that was pasted into it.
  struct Query {
    std::string_view text;
    UseSite whole;
    UseSite part;
    NameScope name_scope;
    bool in_script = false;
    /// A null of that name will not do.
    bool wants_mesh = false;
  };

  /// The file in the first of the folders that has it.
  Found find_file(std::string_view name, std::span<const std::string> folders) const;
  /// CSP keeps a script or image of that name in the game's folder.
  bool is_in_game(std::string_view name) const;
  /// A filter whose bare names are those of a node or a material.
  void check_filter(const Query& asked, std::string_view noun);
  /// A filter of skins or of the car's models.
  void check_file_filter(const Query& asked, std::string_view noun);
  void record(const Query& asked, std::string_view noun, std::string_view name, Answer answer);

  /// The list of inputs grows with each version of CSP, so only a near-miss is absent.
  Answer find_input(std::string_view name) const;
  bool is_input(std::string_view name) const;

  const model::Car& car;
  const Conventions& conventions;
  /// Null without --game.
  FolderFiles* game = nullptr;
  Names names;
  std::set<std::string, std::less<>> shared_inputs;

 private:
  /// False if a term is absent, or may select what the models do not tell of.
  bool check_terms(const Filter& filter, const Query& asked, std::string_view noun);
  bool check_name(std::string_view pattern, const Query& asked, std::string_view noun);
  void check_file_terms(const Filter& filter, const Query& asked, std::string_view noun);
  void record_flaw(const Query& asked, std::string_view flaw);
  Answer find_skin(std::string_view pattern) const;
  Answer find_car_model(std::string_view pattern) const;
  bool reaches_outside(const Filter& filter) const;
  bool is_left_out(std::string_view path) const;

  Record& record_;
};

}  // namespace scrutineer::csp
