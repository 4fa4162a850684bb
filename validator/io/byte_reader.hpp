#pragma once

#include <cstring>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace scrutineer::io {

/// Reads little-endian records in order. Every read is checked against the bytes left, and a failure is a
/// ReadError with its offset. Skipped bytes are never fetched.
class ByteReader {
 public:
  explicit ByteReader(Source& source) : source_(source), size_(source.size()) {}

  uint64_t position() const { return position_; }
  uint64_t left() const { return size_ - position_; }

  /// Valid until the next read.
  std::string_view bytes(size_t count) {
    if (count > ahead_.size()) fetch(count);
    const std::string_view result(ahead_.data(), count);
    ahead_.remove_prefix(count);
    position_ += count;
    return result;
  }

  template <typename T>
  T read() {
    T value;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  void skip(uint64_t count);

  /// A u32 count of `what`, refused when that many items of at least `item_size` bytes cannot follow.
  uint32_t count(size_t item_size, std::string_view what);

  /// A u32 length, then that many bytes.
  std::string name();

 private:
  void require(uint64_t count) const;
  void fetch(size_t count);

  static constexpr size_t least_read_ahead = 1024;

  Source& source_;
  uint64_t size_;
  uint64_t position_ = 0;
  size_t read_ahead_ = least_read_ahead;
  std::string buffer_;
  std::string_view ahead_;
};

}  // namespace scrutineer::io
