#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "car/schema/checks.hpp"

namespace scrutineer::schema {

/// Puts each value of one INI that is not plainly what its row asks for before the checks of the packs.
/// No expression is evaluated for a value that is fine.
class Values {
 public:
  Values(const BoundScript& script, const Schemas& schemas, Ledger& ledger);

  void check(const BoundKey& bound);
  /// After check() of all the section's keys, since a slip in either key explains this.
  void check_order(const BoundKey& bound);

 private:
  /// A number of the value, and where it is written.
  struct Part {
    double number = 0;
    std::string_view text;
  };

  void check_number(const BoundKey& bound);
  void check_vector(const BoundKey& bound);
  void check_choice(const BoundKey& bound, std::string_view value);
  void check_range(const BoundKey& bound, std::span<const Part> parts);

  /// Fills in how the parts stand to the key's ranges, and returns the edits that undo the likeliest slip.
  std::vector<Edit> measure(const BoundKey& bound, std::span<const Part> parts, Mismatch& found) const;
  /// For a number: the key of its name in a like section, if the two are far apart.
  const model::Key* distant_twin(const BoundKey& bound, const Scale& scale, double number) const;

  bool is_read(const BoundKey& bound);
  /// Only if the game reads the key.
  bool submit_if_read(const BoundKey& bound, const Verdict& verdict, Mismatch found,
                      std::vector<Edit> edits = {});

  const BoundScript& script_;
  const Schemas& schemas_;
  Ledger& ledger_;
  /// By scale: of the keys in sections that are twins, the one that is nearest to typical.
  std::vector<std::pair<const model::Key*, double>> most_typical_;
};

}  // namespace scrutineer::schema
