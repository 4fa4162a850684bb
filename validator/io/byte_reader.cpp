#include "io/byte_reader.hpp"

#include <algorithm>
#include <bit>

#include "core/errors.hpp"
#include "core/format.hpp"

namespace scrutineer::io {

static_assert(std::endian::native == std::endian::little, "records are copied as they lie in the file");

void ByteReader::require(uint64_t count) const {
  if (count > left()) {
    throw ReadError(formatted("it ends too early: {} more bytes are needed and {} are left", count, left()),
                    position_);
  }
}

void ByteReader::fetch(size_t count) {
  constexpr size_t most_read_ahead = 128 << 10;
  require(count);
  const size_t kept = ahead_.size();
  const size_t wanted = std::min<uint64_t>(std::max(count, read_ahead_), left());
  if (kept > 0) std::memmove(buffer_.data(), ahead_.data(), kept);
  ahead_ = {};
  if (buffer_.size() < wanted) buffer_.resize(wanted);
  source_.read(position_ + kept, {buffer_.data() + kept, wanted - kept});
  ahead_ = {buffer_.data(), wanted};
  read_ahead_ = std::min(read_ahead_ * 4, most_read_ahead);
}

void ByteReader::skip(uint64_t count) {
  require(count);
  if (count > ahead_.size()) read_ahead_ = least_read_ahead;
  ahead_.remove_prefix(std::min<uint64_t>(count, ahead_.size()));
  position_ += count;
}

uint32_t ByteReader::count(size_t item_size, std::string_view what) {
  const auto count = read<uint32_t>();
  if (uint64_t{count} * item_size > left()) {
    throw ReadError(formatted("it announces {} {}, but only {} bytes are left", count, what, left()),
                    position_ - sizeof count);
  }
  return count;
}

std::string ByteReader::name() {
  constexpr uint32_t longest_name = 1 << 16;
  const uint32_t length = count(1, "bytes of a name");
  if (length > longest_name) {
    throw ReadError(formatted("a name is {} bytes long", length), position_ - sizeof length);
  }
  return std::string(bytes(length));
}

}  // namespace scrutineer::io
