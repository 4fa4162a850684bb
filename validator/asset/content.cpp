#include "asset/content.hpp"

#include <algorithm>
#include <array>

#include "asset/image.hpp"
#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "io/byte_reader.hpp"
#include "io/lfs.hpp"

namespace scrutineer::formats {
namespace {

using namespace std::string_view_literals;

constexpr size_t telling_bytes = 512;

bool is_web_page(std::string_view head) {
  constexpr std::array openings{"<!doctype"sv, "<html"sv,          "<head>"sv,       "<body"sv,
                                "<?xml"sv,     "404: not found"sv, "404 not found"sv};
  if (head.starts_with(utf8_bom)) head.remove_prefix(utf8_bom.size());
  head = trim(head);
  if (!head.starts_with('<') && !head.starts_with("404")) return false;
  const std::string start = lower(head.substr(0, telling_bytes));
  return std::ranges::any_of(openings,
                             [&](std::string_view opening) { return start.starts_with(opening); }) ||
         (start.starts_with("<!--") && start.find("<html") != npos);
}

bool is_control_code(char c) { return (c > '\0') & (c < ' ') & (c != '\t') & (c != '\n') & (c != '\r'); }

/// Most of it lies in lines with control codes. A stray one in a sound text does no harm.
size_t count_control_codes(std::string_view text) {
  constexpr size_t block =
      64;  // Every text file comes through here, and a loop of a fixed length is vectorised.
  size_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    uint8_t in_block = 0;
    for (size_t at = 0; at < block; ++at) in_block += is_control_code(text[at]) ? 1 : 0;
    count += in_block;
  }
  return count + std::ranges::count_if(text, is_control_code);
}

bool is_junk(std::string_view text) {
  constexpr size_t fewest_codes = 3;
  if (count_control_codes(text) < fewest_codes) return false;
  size_t spoilt = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    if (!trim(line).starts_with(';') && std::ranges::any_of(line, is_control_code)) spoilt += line.size();
    at += line.size() + 1;
  }
  return spoilt * 2 > text.size();
}

bool is_riff(std::string_view head, std::string_view form) {
  return head.size() >= 12 && head.starts_with("RIFF") && head.substr(8, 4) == form;
}

void refuse_damaged_bank(io::Source& source, std::string_view head) {
  constexpr uint64_t header_bytes = 8;
  if (!is_riff(head, "FEV ")) throw ReadError("it does not begin as an FMOD sound bank");
  io::ByteReader reader(source);
  reader.bytes(4);
  if (const uint64_t whole = header_bytes + reader.read<uint32_t>(); whole > source.size())
    throw ReadError(formatted("it has {} of its {} bytes", source.size(), whole));
}

}  // namespace

void refuse_stand_in(std::string_view head) {
  if (!head.empty() && head.find_first_not_of('\0') == npos)
    throw ReadError(
        "it holds zero bytes in place of its content, as an interrupted save or copy leaves them");
  if (is_web_page(head)) throw ReadError("it is a web page, as a failed download leaves one");
  if (io::MemorySource source(head); io::is_lfs_pointer(source)) throw ReadError("it is a Git LFS pointer");
}

void refuse_damaged_text(std::string_view text) {
  refuse_stand_in(text);
  if (looks_like_utf16(text)) return;
  if (is_junk(text)) throw ReadError("it is not text, but garbage or another kind of file");
  if (const size_t zeros = text.find("\0\0\0\0"sv); zeros != npos) {
    const size_t end = std::min(text.size(), text.find_first_not_of('\0', zeros));
    throw ReadError(
        formatted("it has {} zero bytes in place of text, as an interrupted save leaves them", end - zeros),
        zeros);
  }
}

void refuse_wrong_content(io::Source& source, std::string_view kind) {
  const std::string head = io::read_head(source, telling_bytes);
  refuse_stand_in(head);
  // Lua may be compiled or encrypted, so nothing more can be asked of it.
  if (kind == "script") return;
  if (head.empty()) throw ReadError("it is empty");
  if (kind == "sound bank") refuse_damaged_bank(source, head);
  if (kind == "image" || (kind == "launcher image" && !is_riff(head, "WEBP"))) {
    const Image image = read_image(std::string_view(head).substr(0, image_header_bytes), source.size());
    if (!image.problem.empty()) throw ReadError(image.problem);
  }
  if (kind == "model" && !head.starts_with("sc6969")) throw ReadError("it does not begin as a KN5");
  if (kind == "animation" && !head.starts_with("\1\0\0\0"sv) && !head.starts_with("\2\0\0\0"sv))
    throw ReadError("it does not begin as an animation of version 1 or 2");
  if (kind == "ZIP" && !head.starts_with("PK")) throw ReadError("it does not begin as a ZIP");
}

}  // namespace scrutineer::formats
