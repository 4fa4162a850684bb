#include "csp/lua/upvalues.hpp"

#include <lua.h>

#include <cstdint>

#include "io/byte_reader.hpp"

// Lua's API tells of a function's upvalues only once it has run, but its bytecode lists them.
static_assert(LUA_VERSION_NUM == 502, "This reads the bytecode of Lua 5.2.");

namespace scrutineer::csp {
namespace {

std::string_view dumped_string(io::ByteReader& dump) {
  const std::string_view text = dump.bytes(dump.read<size_t>());
  return text.substr(0, text.size() - 1);  // Without its zero.
}

void skip_dumped_list(io::ByteReader& dump, size_t item_bytes) {
  dump.skip(dump.read<unsigned>() * item_bytes);
}

/// Lua's parser has limited the depth to 200.
void read_dumped_function(io::ByteReader& dump, std::vector<CrowdedFunction>& crowded) {
  CrowdedFunction function{.line = dump.read<int>()};
  dump.skip(sizeof(int) + 3);                // Last line, parameters and stack size.
  skip_dumped_list(dump, sizeof(uint32_t));  // Instructions.
  for (int constants = dump.read<int>(); constants > 0; --constants) {
    const auto type = dump.read<uint8_t>();
    if (type == LUA_TBOOLEAN) dump.skip(1);
    if (type == LUA_TNUMBER) dump.skip(sizeof(lua_Number));
    if (type == LUA_TSTRING) dumped_string(dump);
  }
  const size_t before = crowded.size();
  for (int inner = dump.read<int>(); inner > 0; --inner) read_dumped_function(dump, crowded);
  skip_dumped_list(dump, 2);            // Where each upvalue is.
  dumped_string(dump);                  // The chunk's name.
  skip_dumped_list(dump, sizeof(int));  // Lines.
  for (int locals = dump.read<int>(); locals > 0; --locals) {
    dumped_string(dump);
    dump.skip(2 * sizeof(int));
  }
  for (int names = dump.read<int>(); names > 0; --names) {
    // LuaJIT needs no upvalue to reach globals.
    if (dumped_string(dump) != "_ENV") ++function.upvalues;
  }
  if (function.upvalues > most_upvalues && crowded.size() == before) crowded.push_back(function);
}

}  // namespace

std::vector<CrowdedFunction> crowded_functions(std::string_view bytecode) {
  constexpr size_t header_bytes = 18;
  io::MemorySource source(bytecode);
  io::ByteReader dump(source);
  dump.skip(header_bytes);
  std::vector<CrowdedFunction> crowded;
  read_dumped_function(dump, crowded);
  return crowded;
}

}  // namespace scrutineer::csp
