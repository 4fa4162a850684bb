#include "asset/dds.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <vector>

#include "asset/image.hpp"
#include "asset/sketch/image_writers.hpp"
#include "core/errors.hpp"

namespace scrutineer::formats {
namespace {

using sketch::DdsEncoding;
using Pixels = std::vector<Rgba>;

void set_word(std::string& dds, size_t offset, uint32_t word) {
  std::memcpy(&dds.at(offset), &word, sizeof word);
}

std::string dds_of(const char* four_letters, uint32_t width, uint32_t height,
                   const std::vector<uint8_t>& data) {
  std::string dds = sketch::write_dds(width, height).substr(0, 128).replace(84, 4, four_letters);
  return dds.append(data.begin(), data.end());
}

Pixels pixels_of(const std::string& dds, uint32_t level = 0) {
  io::MemorySource source(dds);
  Pixels pixels;
  read_dds_rows({source, 0, dds.size()}, level, [&](std::span<const Rgba> row) {
    pixels.insert(pixels.end(), row.begin(), row.end());
    return true;
  });
  return pixels;
}

TEST(Dds, Bc1HasTwoPalettes) {
  EXPECT_EQ(pixels_of(dds_of("DXT1", 4, 1, {0, 0xF8, 0x1F, 0, 0xE4, 0, 0, 0})),
            (Pixels{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}));
  EXPECT_EQ(pixels_of(dds_of("DXT1", 4, 1, {0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0})),
            (Pixels{{0, 0, 255, 255}, {255, 0, 0, 255}, {127, 0, 127, 255}, {0, 0, 0, 0}}));
}

TEST(Dds, Bc2AndBc3AddAlpha) {
  EXPECT_EQ(pixels_of(dds_of("DXT3", 2, 1, {0xF1, 0, 0, 0, 0, 0, 0, 0, 0xE0, 7, 0, 0, 0, 0, 0, 0})),
            (Pixels{{0, 255, 0, 17}, {0, 255, 0, 255}}));
  EXPECT_EQ(pixels_of(dds_of("DXT5", 2, 1, {70, 0, 0x3A, 0, 0, 0, 0, 0, 0xE0, 7, 0, 0, 0, 0, 0, 0})),
            (Pixels{{0, 255, 0, 60}, {0, 255, 0, 10}}));
  EXPECT_EQ(pixels_of(dds_of("ATI2", 1, 1, {0, 50, 7, 0, 0, 0, 0, 0, 0, 50, 2, 0, 0, 0, 0, 0})),
            (Pixels{{255, 10, 0, 255}}));
}

TEST(Dds, MipmapsFollowEachOtherAndMustAllBeThere) {
  std::string dds = sketch::write_dds(16, 16, DdsEncoding::rgba);
  set_word(dds, 8, 0x21007);
  set_word(dds, 28, 2);
  EXPECT_EQ(read_image(dds, dds.size()).problem, "its 2 mipmaps need 1280 bytes, and it has 1152");
  EXPECT_THROW(pixels_of(dds), ReadError);
  dds.append(256, '\x40');
  EXPECT_EQ(pixels_of(dds, 1), Pixels(64, {64, 64, 64, 64}));
  EXPECT_EQ(pixels_of(dds, 2), Pixels());
}

TEST(Dds, OneColourIsJudgedByEveryPixel) {
  const auto judged = [](const std::string& dds) {
    const std::string model = "before" + dds;
    io::MemorySource source(model);
    return is_one_colour({source, 6, dds.size()});
  };
  std::string dds = sketch::write_dds(8, 8, DdsEncoding::rgba);
  EXPECT_EQ(judged(dds), true);
  dds.back() = '\x7F';
  EXPECT_EQ(judged(dds), false);
  EXPECT_EQ(judged(dds.substr(0, 200)), std::nullopt);
  EXPECT_EQ(judged(sketch::write_dds(8, 8, DdsEncoding::bc7)), std::nullopt);
}

TEST(DdsProperty, UncompressedPixelsComeBackAsWritten) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run tries the same cases.
  for (int round = 0; round < 100; ++round) {
    const uint32_t width = 1 + random() % 9;
    const uint32_t height = 1 + random() % 9;
    const bool has_alpha = round % 2 == 0;
    std::string dds = sketch::write_dds(width, height, DdsEncoding::rgba).substr(0, 128);
    set_word(dds, 80, has_alpha ? 0x41 : 0x40);
    set_word(dds, 88, has_alpha ? 32 : 24);
    Pixels pixels(size_t{width} * height);
    for (Rgba& pixel : pixels) {
      for (uint8_t& channel : pixel) channel = static_cast<uint8_t>(random());
      for (const size_t channel : {2, 1, 0}) dds += static_cast<char>(pixel[channel]);
      if (has_alpha) dds += static_cast<char>(pixel[3]);
      if (!has_alpha) pixel[3] = 255;
    }
    ASSERT_EQ(pixels_of(dds), pixels);
  }
}

TEST(DdsProperty, ADamagedFileGivesAllItsPixelsOrNone) {
  std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run tries the same cases.
  size_t decoded = 0;
  for (int round = 0; round < 1500; ++round) {
    const uint32_t width = 1 + random() % 13;
    const uint32_t height = 1 + random() % 13;
    std::string dds = sketch::write_dds(
        width, height, std::array{DdsEncoding::dxt1, DdsEncoding::dxt5, DdsEncoding::rgba}[round % 3]);
    for (int change = 0; change < 6; ++change) {
      const size_t at = random() % dds.size();
      dds[at] = static_cast<char>(random());
    }
    if (round % 5 == 0) dds.resize(random() % dds.size());
    const Image image = read_image(dds, dds.size());
    try {
      const size_t count = pixels_of(dds).size();
      ASSERT_TRUE(count == 0 || count == size_t{image.width} * image.height);
      decoded += count > 0 ? 1 : 0;
    } catch (const ReadError&) {
      ASSERT_NE(image.problem, "");
    }
  }
  EXPECT_GT(decoded, 500);
}

}  // namespace
}  // namespace scrutineer::formats
