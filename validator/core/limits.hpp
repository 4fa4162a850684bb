#pragma once

#include <cstdint>

namespace scrutineer::limits {

inline constexpr uint32_t node_depth = 1'000;
inline constexpr uint32_t nodes = 1'000'000;
inline constexpr uint64_t text_file_bytes = 16ULL << 20;
inline constexpr uint64_t unpacked_archive_bytes = 8ULL << 30;
inline constexpr uint64_t archive_bytes_in_memory = 512ULL << 20;

}  // namespace scrutineer::limits
