#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "car/packing/selection.hpp"
#include "ini/formats/acd.hpp"

namespace scrutineer::packing {

/// Why no data.acd can be made for a folder of this name, as a clause.
std::optional<std::string> obstacle_to_packing(const std::string& id);

/// Why the entries of the car's data.acd cannot be seen, as a clause. Empty when they can.
std::optional<std::string> obstacle_to_unpacking(const model::CarFolder& car);

/// The bytes of a data.acd for the car, which have been read back. It keeps the DLC mark of the old one.
/// Throws UsageError.
std::string archive_of(const model::CarFolder& car, const std::vector<formats::AcdEntry>& entries);

/// Throws UsageError if the file cannot be read.
formats::AcdEntry entry_of(const model::File& file);

/// A car's data/ and its data.acd, and what players need of each.
class CarData {
 public:
  CarData(const std::shared_ptr<const model::CarFolder>& files, const engine::Policy& policy,
          const Exclusions& exclusions);

  const model::CarFolder& folder() const { return *loose_car_.folder; }
  /// The files that the car needs by its data/, and by its data.acd.
  const Selection& loose() const { return loose_; }
  const Selection& packed() const { return packed_; }

  /// Whether data/ holds anything that belongs in a data.acd.
  bool has_loose_data() const;
  /// Why that cannot be packed, as a clause.
  std::optional<std::string> obstacle() const;
  /// What belongs in data.acd, in an order that is the same on every system. Throws UsageError.
  std::vector<formats::AcdEntry> entries() const;

  /// The paths in data/ that do not belong there.
  std::vector<std::string> loose_strays() const;
  /// The entries of data.acd that do not.
  std::vector<std::string> packed_strays() const;
  /// The entries that the car needs and data/ lacks.
  std::vector<std::string> only_in_archive() const;

  /// Whether data.acd holds the text of data/, strays and line ends apart. With `may_hold_more`, entries that
  /// data/ lacks do not count.
  bool is_up_to_date(bool may_hold_more = false) const;
  /// The files from which the game would read other values in data/ than in data.acd.
  std::vector<std::string> files_with_other_values() const;

 private:
  const model::File* loose_twin(const model::File& entry) const;

  std::vector<std::string> rewritten_by_game_;
  model::Car loose_car_;
  model::Car packed_car_;
  Selection loose_;
  Selection packed_;
};

}  // namespace scrutineer::packing
