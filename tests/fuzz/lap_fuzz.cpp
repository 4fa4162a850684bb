#include "core/errors.hpp"
#include "inspect/lap.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    io::MemorySource source(bytes);
    const model::Lap lap(source);
    for (const auto form : {inspect::lap_text, inspect::lap_json, inspect::lap_csv, inspect::lap_svg})
      form(lap);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
