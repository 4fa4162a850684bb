#include "core/errors.hpp"
#include "formats/csv.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    const formats::CsvTable table = formats::read_csv(bytes, {"id"});
    formats::csv_addition(table, table.rows);
    formats::inert_cell(bytes);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
