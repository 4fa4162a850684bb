#include "io/source.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/limits.hpp"

namespace scrutineer::io {

void MemorySource::read(uint64_t offset, std::span<char> into) {
  if (offset > bytes_.size() || into.size() > bytes_.size() - offset) {
    throw ReadError("it ends too early", bytes_.size());
  }
  bytes_.copy(into.data(), into.size(), offset);
}

std::string read_head(Source& source, size_t count) {
  std::string bytes(std::min<uint64_t>(count, source.size()), '\0');
  source.read(0, bytes);
  return bytes;
}

void check_text_size(uint64_t size) {
  if (size > limits::text_file_bytes) {
    throw ReadError(formatted("it has {} bytes, and the limit for a text file is {} MB", size,
                              limits::text_file_bytes >> 20));
  }
}

std::string read_text(Source& source) {
  check_text_size(source.size());
  return read_head(source, limits::text_file_bytes);
}

}  // namespace scrutineer::io
