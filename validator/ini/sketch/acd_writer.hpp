#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scrutineer::sketch {

struct PackedFile {
  std::string name;
  std::string bytes;
};

/// A data.acd as it would be packed in a car folder of this name.
std::string write_acd(const std::vector<PackedFile>& files, std::string_view folder_name,
                      std::optional<uint32_t> dlc_id = std::nullopt);

}  // namespace scrutineer::sketch
