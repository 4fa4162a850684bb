find_package(GTest REQUIRED)

# Unoptimised, tests compile in a third of the time.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC scrutineer_sketch GTest::gmock PRIVATE dependency::filesystem dependency::archive)
set_property(SOURCE support/places.cpp PROPERTY COMPILE_DEFINITIONS
  SCRUTINEER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SCRUTINEER_BINARY_DIR="${PROJECT_BINARY_DIR}")

# suite(FOLDER LIBRARY...): one test program a folder.
function(suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  if(name MATCHES "^(cli|delivery|end_to_end|limits)$")
    add_dependencies(${name}_tests scrutineer)
  endif()
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

suite(core scrutineer_core)
suite(io scrutineer_io dependency::archive)
suite(formats scrutineer_sketch)
suite(model scrutineer_model scrutineer_sketch)
suite(inspect scrutineer_inspect scrutineer_sketch dependency::json)
suite(extract scrutineer_extract)
suite(sketch scrutineer_sketch)
suite(expr scrutineer_expr)
suite(engine scrutineer_engine)
suite(report scrutineer_report scrutineer_inspect scrutineer_sketch dependency::json)
suite(cli scrutineer_cli)
suite(end_to_end scrutineer_sketch)
suite(delivery)
suite(limits scrutineer_sketch)
suite(properties scrutineer_cli rapidcheck dependency::pugixml)
