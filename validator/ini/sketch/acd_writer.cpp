#include "ini/sketch/acd_writer.hpp"

#include "ini/formats/acd.hpp"

namespace scrutineer::sketch {

std::string write_acd(const std::vector<PackedFile>& files, std::string_view folder_name,
                      std::optional<uint32_t> dlc_id) {
  formats::Acd archive{dlc_id};
  for (const PackedFile& file : files) archive.entries.push_back({.name = file.name, .bytes = file.bytes});
  return formats::write_acd(archive, formats::acd_key(folder_name));
}

}  // namespace scrutineer::sketch
