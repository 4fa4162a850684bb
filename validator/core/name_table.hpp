#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace scrutineer {

/// Pointers by name, for the look-ups of files, sections and keys that a check mostly consists of. It takes
/// one allocation, and a name of up to 16 bytes is hashed and compared as two words. The names must outlive
/// it.
template <typename Pointer>
class NameTable {
 public:
  /// Null when there is none.
  Pointer find(std::string_view name) const {
    return slots_.empty() ? nullptr : slots_[place_of(name)].value;
  }

  /// Null for a new name, and then the caller must give it a value.
  Pointer& operator[](std::string_view name) {
    reserve(size_ + 1);
    Slot& slot = slots_[place_of(name)];
    if (slot.value == nullptr) {
      slot.name = name;
      ++size_;
    }
    return slot.value;
  }

  /// False, and nothing changes, where the name has a value already.
  bool add(std::string_view name, Pointer value) {
    Pointer& held = (*this)[name];
    if (held != nullptr) return false;
    held = value;
    return true;
  }

  void reserve(size_t count) {
    if (count + count / 2 < slots_.size() || count == 0) return;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(count + count / 2 + 1)))) {
      if (slot.value != nullptr) slots_[place_of(slot.name)] = slot;
    }
  }

 private:
  struct Slot {
    std::string_view name;
    Pointer value = nullptr;
  };

  template <typename Word>
  static uint64_t word_at(const char* start) {
    Word word = 0;
    std::memcpy(&word, start, sizeof word);
    return word;
  }

  /// Between them, every byte of a short name.
  static std::pair<uint64_t, uint64_t> ends_of(std::string_view name) {
    const char* start = name.data();
    const size_t size = name.size();
    if (size >= 8) return {word_at<uint64_t>(start), word_at<uint64_t>(start + size - 8)};
    if (size >= 4) return {word_at<uint32_t>(start), word_at<uint32_t>(start + size - 4)};
    if (size >= 2) return {word_at<uint16_t>(start), word_at<uint16_t>(start + size - 2)};
    return {size == 1 ? word_at<uint8_t>(start) : 0, 0};
  }

  static uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
  }

  /// Of the name's slot, or of the free one that it would take.
  size_t place_of(std::string_view name) const {
    constexpr size_t longest_short = 16;
    const auto ends = ends_of(name);
    uint64_t hash = mixed(mixed(name.size(), ends.first), ends.second);
    for (size_t at = 8; at + 8 < name.size(); at += 8) hash = mixed(hash, word_at<uint64_t>(&name[at]));
    for (size_t place = mixed(hash, 0);; ++place) {
      const Slot& slot = slots_[place &= slots_.size() - 1];
      if (slot.value == nullptr || (slot.name.size() == name.size() && ends_of(slot.name) == ends &&
                                    (name.size() <= longest_short || slot.name == name)))
        return place;
    }
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace scrutineer
