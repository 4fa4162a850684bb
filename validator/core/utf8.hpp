#pragma once

#include <string>
#include <string_view>

namespace scrutineer {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

/// The offset of the first byte that is not UTF-8, or npos.
size_t find_invalid_utf8(std::string_view bytes);

/// Characters, with each invalid byte counted as one.
size_t count_characters(std::string_view bytes);

/// The text from its nth character on.
std::string_view skip_characters(std::string_view bytes, size_t count);

/// Valid UTF-8 on one line: invalid bytes, controls and direction marks become `\xNN` or `\uNNNN`.
std::string printable(std::string_view bytes);

/// At most `characters` long, ending in "..." where it was cut.
std::string shortened(std::string_view text, size_t characters);

/// UTF-16, with a byte order mark or the zero bytes that ASCII text has in it.
bool looks_like_utf16(std::string_view bytes);

/// Converts UTF-16, or takes each invalid byte as Windows-1252. Valid UTF-8 stays as it is.
std::string to_utf8(std::string_view bytes);

/// The UTF-16 bytes of UTF-8 text, without a byte order mark.
std::string to_utf16(std::string_view text, bool big_endian = false);

/// What two names that Windows takes for one file have in common: one case, forward slashes.
std::string fold_file_name(std::string_view name);
/// They fold to the same.
bool is_same_file_name(std::string_view a, std::string_view b);

}  // namespace scrutineer
