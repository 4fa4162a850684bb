find_package(GTest REQUIRED)

# Unoptimised, tests compile in a third of the time.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC scrutineer_io GTest::gmock PRIVATE dependency::filesystem)
set_property(SOURCE support/places.cpp PROPERTY COMPILE_DEFINITIONS
  SCRUTINEER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SCRUTINEER_BINARY_DIR="${PROJECT_BINARY_DIR}")

# suite(FOLDER LIBRARY...): one test program a folder.
function(suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

suite(core scrutineer_core)
suite(io scrutineer_io dependency::archive)
suite(formats scrutineer_formats)
suite(model scrutineer_model)
suite(inspect scrutineer_inspect)
suite(extract scrutineer_extract)
