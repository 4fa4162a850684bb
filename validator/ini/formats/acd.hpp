#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace scrutineer::formats {

struct AcdEntry {
  std::string name;  ///< Untrusted: never a path.
  uint64_t offset = 0;
  uint32_t size = 0;
  std::string bytes;  ///< Empty where `size` is past the limit for a text file.
};

struct Acd {
  std::optional<uint32_t> dlc_id;
  std::vector<AcdEntry> entries;
};

/// The entries, still scrambled. Throws ReadError.
Acd read_acd(io::Source& source);

/// The file for entries that are not scrambled. Only their names and bytes count.
std::string write_acd(const Acd& plain, std::string_view key);

/// The key text that the game derives from a car's folder name.
std::string acd_key(std::string_view folder_name);

/// False when the key turns the INI entries into garbage, as after renaming the folder.
bool acd_key_fits(const Acd& scrambled, std::string_view key);

void unscramble(std::string& bytes, std::string_view key);

/// Its INIs are noise under any key, as CSP's tool for protecting data leaves them.
bool is_encrypted(const Acd& scrambled, std::string_view key);

}  // namespace scrutineer::formats
