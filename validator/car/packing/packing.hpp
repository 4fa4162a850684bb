#pragma once

#include "car/packing/car_data.hpp"
#include "io/packed_data.hpp"

// From data/ to data.acd. Everything throws UsageError with the remedy.
namespace scrutineer::packing {

/// Why the car's data.acd must not be replaced, as a clause.
std::optional<std::string> obstacle_to_replacing(const model::CarFolder& car);

/// A data.acd of these entries, with what it would replace in the car's own folder. Without entries, the old
/// one as it is.
PackedData packed_in_place(const io::FileSystem& files, const model::CarFolder& car,
                           const std::vector<formats::AcdEntry>& entries);

/// The car's data.acd for its data/. Writes nothing.
PackedData pack_car(const io::FileSystem& files, const CarData& data);

/// Writes it, reads it back, and only then replaces the old one. Returns where the old one is kept.
std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data);

/// Adds a remark if the car's id is not its folder's name.
void note_inferred_id(const model::CarFolder& car, std::vector<std::string>& remarks);

}  // namespace scrutineer::packing
