#include "core/errors.hpp"
#include "formats/evo_setup_limits.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    formats::read_evo_setup_limits(bytes);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
