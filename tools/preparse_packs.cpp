// preparse_packs OUTPUT PACK...: writes the C++ file that defines workspace::built_in_packs().

#include <iostream>
#include <map>

#include "core/format.hpp"
#include "engine/toml/toml.hpp"
#include "host/disk.hpp"

namespace scrutineer {
namespace {

/// Not a raw string, in which the compiler would change a carriage return.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    quoted += is_plain ? std::string(1, c) : formatted("\\{:03o}", static_cast<unsigned char>(c));
  }
  return quoted + '"';
}

/// One array holds all values: the roots, and then the children of each value in turn.
std::string source_of(std::span<char*> paths) {
  std::deque<TomlFile> packs;
  std::deque<Toml> values;
  std::map<std::string_view, size_t> file_numbers;
  std::string files;
  for (const char* path : paths) {
    values.push_back(packs.emplace_back(path, host::read_named_file(path)).root());
    files += formatted("constexpr char file_{}[] = {};\n", file_numbers.size(), literal(path));
    file_numbers.emplace(path, file_numbers.size());
  }
  std::string rows;
  for (size_t index = 0; index < values.size(); ++index) {
    const Toml value = values[index];
    const size_t first_child = values.size();
    for (const Toml& child : value.children()) {
      if (index >= packs.size() || (child.key != "example" && child.key != "given")) values.push_back(child);
    }
    rows += formatted("{{Toml::Kind{{{}}}, {}sv, {{file_{}, {}}}, {}, {}sv, {:a}, values + {}, {}}},\n",
                      static_cast<int>(value.kind), literal(value.key), file_numbers.at(value.file),
                      value.file.size(), value.line, literal(value.string), value.numeric, first_child,
                      values.size() - first_child);
  }
  return formatted(R"(#include "workspace/catalogue/built_in_packs.hpp"

using namespace std::string_view_literals;
using scrutineer::Toml;

{}
constexpr Toml values[{}] = {{
{}}};

std::span<const Toml> scrutineer::workspace::built_in_packs() {{ return {{values, {}}}; }}
)",
                   files, values.size(), rows, packs.size());
}

}  // namespace
}  // namespace scrutineer

int main(int argc, char** argv) try {
  scrutineer::host::write_file(argv[1], scrutineer::source_of({argv + 2, argv + argc}));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
