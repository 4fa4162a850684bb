#include "core/errors.hpp"
#include "formats/evo_tables.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    formats::read_evo_modded_car(bytes);
    formats::read_evo_tracks(bytes);
    formats::read_evo_cars(bytes);
    formats::read_evo_layouts(bytes);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
