#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace scrutineer::io {

/// The bytes of one open file, for one thread.
class Source {
 public:
  virtual ~Source() = default;
  virtual uint64_t size() const = 0;
  /// Fills `into` completely, or throws ReadError.
  virtual void read(uint64_t offset, std::span<char> into) = 0;
};

/// Bytes that someone else owns.
class MemorySource : public Source {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}
  uint64_t size() const override { return bytes_.size(); }
  void read(uint64_t offset, std::span<char> into) override;

 private:
  std::string_view bytes_;
};

/// Up to `count` bytes from the start.
std::string read_head(Source& source, size_t count);

/// The whole of a text file. Throws ReadError past the size limit.
std::string read_text(Source& source);

/// Throws ReadError when a text file of this size is past the limit.
void check_text_size(uint64_t size);

}  // namespace scrutineer::io
