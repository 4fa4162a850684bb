#include "asset/sketch/conversion.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::sketch {
namespace {

/// One byte a character, which is enough for the accented letters of western Europe.
std::string to_latin1(std::string_view utf8, const Origin& origin) {
  std::string latin1;
  for (size_t at = 0; at < utf8.size(); ++at) {
    const auto lead = static_cast<unsigned char>(utf8[at]);
    if (lead < 0x80) {
      latin1 += utf8[at];
    } else if ((lead == 0xC2 || lead == 0xC3) && ++at < utf8.size()) {
      latin1 += static_cast<char>((lead << 6) | (utf8[at] & 0x3F));
    } else {
      origin.fail("only Latin-1 text can be saved as ansi.");
    }
  }
  return latin1;
}

std::string lfs_pointer(std::string_view bytes) {
  return formatted("version https://git-lfs.github.com/spec/v1\noid sha256:{:064x}\nsize {}\n",
                   stable_hash(bytes), bytes.size());
}

}  // namespace

std::string converted(std::string bytes, std::string_view conversion, const std::vector<Conversion>& further,
                      const Origin& origin, Budget& budget) {
  const std::string_view word = conversion.substr(0, conversion.find(' '));
  const std::string_view rest = trim(conversion.substr(word.size()));
  budget.spend(bytes.size() + 1, origin);
  if (word == "cut" || word == "pad") {
    const uint32_t count = parse_count(rest, word == "cut" ? bytes.size() : UINT32_MAX, origin);
    if (word == "pad") budget.spend(count, origin);
    bytes.resize(word == "cut" ? count : bytes.size() + count, ' ');
    return bytes;
  }
  if (!rest.empty()) refuse_word(rest, {}, origin);
  if (word == "text") return bytes;
  if (word == "ansi") return to_latin1(bytes, origin);
  if (word == "utf-16") return "\xFF\xFE" + to_utf16(bytes);
  if (word == "bom") return bytes.insert(0, utf8_bom);
  if (word == "crlf") return replace_all(bytes, "\n", "\r\n");
  if (word == "lfs") return lfs_pointer(bytes);
  std::vector<std::string_view> words{"cut", "pad", "text", "ansi", "utf-16", "bom", "crlf", "lfs"};
  for (const Conversion& known : further) {
    if (word == known.word) return known.apply(std::move(bytes));
    words.push_back(known.word);
  }
  refuse_word(word, words, origin);
}

}  // namespace scrutineer::sketch
