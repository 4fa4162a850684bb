#include "asset/image.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/format.hpp"
#include "core/utf8.hpp"

namespace scrutineer::formats {
namespace {

using namespace std::string_view_literals;

uint32_t word_at(std::string_view head, size_t offset) {
  uint32_t word = 0;
  if (head.size() >= offset + sizeof word) std::memcpy(&word, head.data() + offset, sizeof word);
  return word;
}

std::string dxgi_name(uint32_t format) {
  if (format >= 94 && format <= 99) return format >= 97 ? "BC7" : "BC6H";
  if (format >= 70 && format <= 84) return formatted("BC{}", (format - 70) / 3 + 1);
  return formatted("DXGI {}", format);
}

/// Bytes of the first level, or 0 for an encoding whose size is not known here.
uint64_t first_level_bytes(const Image& image, uint32_t bits_per_pixel) {
  const uint64_t blocks = ((uint64_t{image.width} + 3) / 4) * ((uint64_t{image.height} + 3) / 4);
  const std::string_view name = image.encoding;
  if (name == "DXT1" || name == "BC1" || name == "BC4" || name == "ATI1") return blocks * 8;
  if (name.starts_with("DXT") || name == "BC2" || name == "BC3" || name == "BC5" || name == "BC7")
    return blocks * 16;
  return name.ends_with("-bit") ? uint64_t{image.width} * image.height * bits_per_pixel / 8 : 0;
}

/// Bytes of all the mipmaps that the header announces.
uint64_t all_levels_bytes(Image image, uint32_t bits_per_pixel, uint32_t levels) {
  uint64_t bytes = 0;
  for (; levels > 0; --levels) {
    bytes += first_level_bytes(image, bits_per_pixel);
    if (image.width == 1 && image.height == 1) break;
    image.width = std::max(image.width / 2, 1U);
    image.height = std::max(image.height / 2, 1U);
  }
  return bytes;
}

void read_dds(std::string_view head, uint64_t size, Image& image) {
  constexpr uint32_t header_bytes = 128;
  constexpr uint32_t longest_side = 1 << 16;
  constexpr uint32_t has_mipmaps = 0x20000;
  if (head.size() < header_bytes || word_at(head, 4) != header_bytes - 4) {
    image.problem = "its DDS header is incomplete";
    return;
  }
  image.height = word_at(head, 12);
  image.width = word_at(head, 16);
  const uint32_t bits = word_at(head, 88) & 0xFF;
  const bool compressed = (word_at(head, 80) & 0x4) != 0;
  image.encoding = compressed ? printable(head.substr(84, 4)) : formatted("{}-bit", bits);
  const bool extended = image.encoding == "DX10";
  if (extended) image.encoding = dxgi_name(word_at(head, header_bytes));
  const uint64_t needed = (extended ? image_header_bytes : header_bytes) + first_level_bytes(image, bits);
  if (image.width == 0 || image.height == 0 || image.width > longest_side || image.height > longest_side) {
    image.problem = formatted("its header gives a size of {} x {}", image.width, image.height);
  } else if (size < needed) {
    image.problem = formatted("{} x {} pixels of {} need {} bytes, and it has {}", image.width, image.height,
                              image.encoding, needed, size);
  } else if (!compressed && bits == 0) {
    image.problem = "its header names no pixel format";
  } else if ((word_at(head, 8) & has_mipmaps) != 0) {
    // Some programs miscount the last few bytes, so a little may be missing.
    const uint64_t whole = all_levels_bytes(image, bits, word_at(head, 28));
    if (size < whole - whole / 100) {
      image.problem =
          formatted("its {} mipmaps need {} bytes, and it has {}", word_at(head, 28), whole, size);
    }
  }
}

}  // namespace

Image read_image(std::string_view head, uint64_t size) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> magics{{{"DDS ", "DDS"},
                                                                                 {"\x89PNG\r\n\x1a\n", "PNG"},
                                                                                 {"\xFF\xD8\xFF", "JPEG"},
                                                                                 {"BM", "BMP"},
                                                                                 {"GIF8", "GIF"},
                                                                                 {"II*\0"sv, "TIFF"},
                                                                                 {"MM\0*"sv, "TIFF"}}};
  Image image;
  for (const auto& [magic, format] : magics) {
    if (head.starts_with(magic)) image.format = format;
  }
  if (image.format.empty()) {
    image.problem =
        size == 0 ? "it is empty" : "it does not begin as a DDS, PNG, JPEG, BMP, GIF or TIFF image";
  } else if (image.format == "DDS") {
    read_dds(head, size, image);
  } else if (image.format == "PNG") {
    image.width = __builtin_bswap32(word_at(head, 16));
    image.height = __builtin_bswap32(word_at(head, 20));
    if (image.width == 0 || image.height == 0) image.problem = "its PNG header is incomplete";
  }
  return image;
}

}  // namespace scrutineer::formats
