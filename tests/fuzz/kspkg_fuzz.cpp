#include "model/evo_package.hpp"
#include "support/kspkg_writer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    // The input is both the data and the start of the table, since no input reaches a real table's size.
    const std::string both(bytes);
    model::EvoPackage(testing::kspkg_source(both, both)).damaged_entries();
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
