#include "core/errors.hpp"
#include "formats/evo_references.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    formats::read_evo_references(bytes);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
