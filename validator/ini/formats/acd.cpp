#include "ini/formats/acd.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/limits.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/byte_reader.hpp"

namespace scrutineer::formats {
namespace {

constexpr std::string_view dlc_mark = "\xA9\xFB\xFF\xFF";
constexpr size_t cell_bytes = 4;
constexpr size_t block = 16;  // Loops of a fixed length over local arrays are vectorised at -O2.

void read_cells(io::ByteReader& reader, std::string& bytes) {
  size_t at = 0;
  for (; at + block <= bytes.size(); at += block) {
    const auto cells = reader.read<std::array<uint32_t, block>>();
    std::array<char, block> low{};
    for (size_t i = 0; i < block; ++i) low[i] = static_cast<char>(cells[i]);
    std::memcpy(bytes.data() + at, low.data(), block);
  }
  for (; at < bytes.size(); ++at) bytes[at] = reader.bytes(cell_bytes)[0];
}

int32_t wrapped(int64_t value) { return static_cast<int32_t>(value); }

}  // namespace

Acd read_acd(io::Source& source) {
  constexpr size_t most_entries = 100'000;
  io::ByteReader reader(source);
  if (reader.left() == 0) throw ReadError("it is empty", 0);
  Acd archive;
  if (io::read_head(source, dlc_mark.size()) == dlc_mark)
    archive.dlc_id = reader.read<std::array<uint32_t, 2>>()[1];
  while (reader.left() > 0) {
    AcdEntry& entry = archive.entries.emplace_back();
    entry.offset = reader.position();
    entry.name = reader.name();
    if (entry.name.empty()) throw ReadError("an entry has no name", entry.offset);
    if (archive.entries.size() > most_entries) {
      throw ReadError(formatted("it has more than the limit of {} entries", most_entries), entry.offset);
    }
    entry.size = reader.count(cell_bytes, "cells of an entry");
    if (entry.size > limits::text_file_bytes) {
      reader.skip(uint64_t{entry.size} * cell_bytes);
    } else {
      entry.bytes.resize(entry.size);
      read_cells(reader, entry.bytes);
    }
  }
  return archive;
}

std::string write_acd(const Acd& plain, std::string_view key) {
  std::string file;
  const auto add_word = [&](size_t word) {
    for (size_t byte = 0; byte < cell_bytes; ++byte) file += static_cast<char>(word >> (8 * byte));
  };
  if (plain.dlc_id) {
    file = dlc_mark;
    add_word(*plain.dlc_id);
  }
  for (const AcdEntry& entry : plain.entries) {
    add_word(entry.name.size());
    file += entry.name;
    add_word(entry.bytes.size());
    for (size_t at = 0; at < entry.bytes.size(); ++at)
      add_word(static_cast<unsigned char>(entry.bytes[at] + key[at % key.size()]));
  }
  return file;
}

std::string acd_key(std::string_view folder_name) {
  const std::string name = lower(folder_name);
  const auto n = static_cast<int>(name.size());
  // Never 0, so that it can divide. How the game treats names that are not ASCII is not known.
  const auto c = [&](int i) { return std::max<int64_t>(1, static_cast<unsigned char>(name[i])); };
  std::array<int32_t, 8> k{0, 0, 0, 131, 66, 101, 171, 171};
  for (int i = 0; i < n; ++i) k[0] = wrapped(k[0] + c(i));
  for (int i = 0; i <= n - 2; i += 2) k[1] = wrapped(k[1] * c(i) - c(i + 1));
  for (int i = 1; i <= n - 4; i += 3) k[2] = wrapped(wrapped(k[2] * c(i)) / (c(i + 1) + 27) - 27 - c(i - 1));
  for (int i = 1; i < n; ++i) k[3] = wrapped(k[3] - c(i));
  for (int i = 1; i <= n - 5; i += 4) k[4] = wrapped(k[4] * (c(i) + 15) * (c(i - 1) + 15) + 22);
  for (int i = 0; i <= n - 3; i += 2) k[5] = wrapped(k[5] - c(i));
  for (int i = 0; i <= n - 3; i += 2) k[6] = wrapped(k[6] % c(i));
  for (int i = 0; i <= n - 2; ++i) k[7] = wrapped(k[7] / c(i) + c(i + 1));
  std::string key;
  for (const int32_t part : k) key.append(key.empty() ? "" : "-").append(std::to_string(part & 0xFF));
  return key;
}

bool acd_key_fits(const Acd& scrambled, std::string_view key) {
  constexpr size_t sample_of_each = 512;
  size_t total = 0;
  size_t controls = 0;
  for (const AcdEntry& entry : scrambled.entries) {
    if (file_extension(entry.name) != "ini") continue;
    std::string sample = entry.bytes.substr(0, sample_of_each);
    unscramble(sample, key);
    const size_t size = sample.size();
    sample.resize(sample_of_each, ' ');  // A loop of a fixed length is vectorised.
    uint16_t zeros = 0;
    uint16_t odd = 0;
    for (size_t i = 0; i < sample_of_each; ++i) {
      const auto c = static_cast<unsigned char>(sample[i]);
      zeros += c == 0;
      odd += (c < ' ') & (c != '\t') & (c != '\n') & (c != '\r');
    }
    // One UTF-16 or zero-filled file is a fault of its own, and says nothing about the key.
    if (size_t{zeros} * 3 > size) continue;
    total += size;
    controls += odd;
  }
  return controls <= 2 || controls * 1000 <= total;
}

bool is_encrypted(const Acd& scrambled, std::string_view key) {
  // Keys are digits and dashes, so a wrong one moves a byte by 12 at most, and text stays below this.
  constexpr unsigned char beyond_text = 0x90;
  constexpr size_t sample_of_each = 512;
  size_t inis = 0;
  size_t noisy = 0;
  for (const AcdEntry& entry : scrambled.entries) {
    if (file_extension(entry.name) != "ini" || entry.bytes.empty()) continue;
    std::string sample = entry.bytes.substr(0, sample_of_each);
    unscramble(sample, key);
    const size_t high =
        std::ranges::count_if(sample, [](unsigned char c) { return c >= beyond_text && c < 0xF0; });
    ++inis;
    noisy += high * 5 > sample.size() ? 1 : 0;
  }
  return noisy >= 3 && noisy * 5 >= inis;
}

void unscramble(std::string& bytes, std::string_view key) {
  std::string repeated;
  repeated.reserve(3 * key.size());
  repeated.append(key).append(key).append(key);
  size_t at = 0;
  size_t phase = 0;
  for (; at + block <= bytes.size(); at += block) {
    std::array<unsigned char, block> text{};
    std::array<unsigned char, block> shift{};
    std::memcpy(text.data(), bytes.data() + at, block);
    std::memcpy(shift.data(), repeated.data() + phase, block);
    for (size_t i = 0; i < block; ++i) text[i] -= shift[i];
    std::memcpy(bytes.data() + at, text.data(), block);
    for (phase += block; phase >= key.size();) phase -= key.size();
  }
  for (; at < bytes.size(); ++at) bytes[at] = static_cast<char>(bytes[at] - repeated[phase++]);
}

}  // namespace scrutineer::formats
