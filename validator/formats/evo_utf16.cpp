#include "formats/evo_utf16.hpp"

#include <bit>

namespace scrutineer::formats {

std::string to_utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  bytes.reserve(2 * text.size());
  const auto append = [&](char32_t unit) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  };
  for (size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    char32_t code = lead & (0x7FU >> length);
    for (int i = 1; i < length && at < text.size(); ++i) code = code << 6 | (text[at++] & 0x3FU);
    if (code >= 0x10000) {
      append(0xD800 | (code - 0x10000) >> 10);
      code = 0xDC00 | (code & 0x3FF);
    }
    append(code);
  }
  return bytes;
}

}  // namespace scrutineer::formats
