#pragma once

#include "car/packing/car_data.hpp"
#include "io/packed_data.hpp"

namespace scrutineer::packing {

/// The files to write for the car's data.acd: into its data folder, or into `out`. Writes nothing. Throws
/// UsageError, also if one would replace a file that differs.
Unpacked unpack_car(const io::FileSystem& files, const model::CarFolder& car,
                    const std::optional<std::string>& out);

}  // namespace scrutineer::packing
