#pragma once

#include <string>
#include <string_view>

namespace scrutineer::formats {

/// The UTF-16 bytes of valid UTF-8, without a byte order mark.
std::string to_utf16(std::string_view text, bool big_endian = false);

}  // namespace scrutineer::formats
