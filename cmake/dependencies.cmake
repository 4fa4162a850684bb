# Static libraries are preferred: the binary then starts at once and runs on any distribution.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a ${CMAKE_FIND_LIBRARY_SUFFIXES})

# dependency(NAME HEADER [LIBRARY...]) makes the target dependency::NAME.
function(dependency name header)
  add_library(dependency::${name} INTERFACE IMPORTED GLOBAL)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  target_include_directories(dependency::${name} INTERFACE ${${name}_INCLUDE_DIR})
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(dependency::${name} INTERFACE ${${library}_LIBRARY})
  endforeach()
endfunction()

find_package(Threads REQUIRED)
dependency(filesystem boost/filesystem.hpp boost_filesystem)
dependency(program_options boost/program_options.hpp boost_program_options)
dependency(fmt fmt/core.h)
dependency(inih ini.h inih)
dependency(json nlohmann/json.hpp)
dependency(protozero protozero/pbf_reader.hpp)
dependency(pugixml pugixml.hpp pugixml)
dependency(toml toml++/toml.h)
dependency(archive archive.h archive lzma zstd lz4 bz2 z nettle acl)
