# Writes OUTPUT, a C++ file that holds the text of FILES. Run by embed() in validator/CMakeLists.txt.
set(rows "")
foreach(file IN LISTS FILES)
  file(READ ${file} text)
  file(RELATIVE_PATH path ${ROOT} ${file})
  string(APPEND rows "    {\"${path}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE ${OUTPUT} "#include <array>

#include \"core/embedded.hpp\"

using namespace std::string_view_literals;

std::span<const scrutineer::EmbeddedFile> scrutineer::embedded::${FUNCTION}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{
${rows}  }};
  return files;
}
")
