#include "core/utf8.hpp"

#include <array>
#include <cstdint>
#include <cstring>

#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer {
namespace {

struct Character {
  char32_t code;
  size_t length;
  bool valid;
};

Character decode(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) return {lead, 1, true};
  const Character invalid{lead, 1, false};
  const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return invalid;
  char32_t code = lead & (0xFFU >> (length + 1));
  for (size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(bytes[i]);
    if ((next & 0xC0) != 0x80) return invalid;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  if (code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return invalid;
  return {code, length, true};
}

void append(std::string& text, char32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[tail] | code >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

bool is_invisible(char32_t code) {
  return (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0x200B || code == 0xFEFF || code == 0xFFFE ||
         code == 0xFFFF;
}

std::string from_utf16(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes.front() == '\0';
  const auto unit = [&](size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t at = unit(0) == 0xFEFF ? 2 : 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append(text, code >> 11 == 0x1B ? 0xFFFD : code);
  }
  return text;
}

char32_t from_windows_1252(char32_t byte) {
  constexpr std::u16string_view high_controls = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return byte < 0xA0 ? high_controls[byte - 0x80] : byte;
}

/// Latin, Greek and Cyrillic: the scripts with case that car files are named in.
char32_t lower_case(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F)) return code + 32;
  if (within(0x400, 0x40F)) return code + 80;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code;
}

}  // namespace

size_t find_invalid_utf8(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size();) {
    if (std::array<uint64_t, 2> words{}; bytes.size() - at >= sizeof words) {
      std::memcpy(words.data(), bytes.data() + at, sizeof words);
      if (((words[0] | words[1]) & 0x8080808080808080) == 0) {
        at += sizeof words;
        continue;
      }
    }
    const Character character = decode(bytes.substr(at));
    if (!character.valid) return at;
    at += character.length;
  }
  return std::string_view::npos;
}

size_t count_characters(std::string_view bytes) {
  size_t count = 0;
  for (; !bytes.empty(); ++count) bytes.remove_prefix(decode(bytes).length);
  return count;
}

std::string_view skip_characters(std::string_view bytes, size_t count) {
  for (; count > 0 && !bytes.empty(); --count) bytes.remove_prefix(decode(bytes).length);
  return bytes;
}

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto [code, length, valid] = decode(bytes);
    if (code == '\t') {
      text += ' ';
    } else if (!valid || code < 0x20) {
      text += formatted("\\x{:02X}", static_cast<unsigned>(code));
    } else if (is_invisible(code)) {
      text += formatted("\\u{:04X}", static_cast<unsigned>(code));
    } else if (length == 1) {
      text += bytes.front();
    } else {
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(length);
  }
  return text;
}

std::string shortened(std::string_view text, size_t characters) {
  if (text.size() <= characters || skip_characters(text, characters).empty()) return std::string(text);
  text.remove_suffix(skip_characters(text, characters < 3 ? 0 : characters - 3).size());
  return std::string(text) + "...";
}

bool looks_like_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  return bytes.size() >= 4 && (bytes[0] == '\0') != (bytes[1] == '\0') &&
         (bytes[0] == '\0') == (bytes[2] == '\0') && (bytes[1] == '\0') == (bytes[3] == '\0');
}

std::string to_utf8(std::string_view bytes) {
  if (looks_like_utf16(bytes)) return from_utf16(bytes);
  std::string text;
  while (!bytes.empty()) {
    const Character character = decode(bytes);
    append(text, character.valid ? character.code : from_windows_1252(character.code));
    bytes.remove_prefix(character.length);
  }
  return text;
}

std::string to_utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  bytes.reserve(2 * text.size());
  const auto append_unit = [&](char32_t unit) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  };
  while (!text.empty()) {
    const Character character = decode(text);
    if (character.code >= 0x10000) {
      append_unit(0xD800 | (character.code - 0x10000) >> 10);
      append_unit(0xDC00 | (character.code & 0x3FF));
    } else {
      append_unit(character.code);
    }
    text.remove_prefix(character.length);
  }
  return bytes;
}

std::string fold_file_name(std::string_view name) {
  // No letter here changes its length in bytes with its case.
  std::string folded(name);
  for (size_t at = 0; at < name.size(); ++at) {
    if (static_cast<unsigned char>(name[at]) < 0x80) {
      folded[at] = name[at] == '\\' ? '/' : to_lower(name[at]);
    } else if (const Character character = decode(name.substr(at)); character.valid) {
      std::string letter;
      append(letter, lower_case(character.code));
      folded.replace(at, character.length, letter);
      at += character.length - 1;
    }
  }
  return folded;
}

}  // namespace scrutineer
