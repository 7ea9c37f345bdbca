# Manx's own tests are written in Manx. outside/ checks, without Manx, that a failure of theirs would be seen.
set(CMAKE_CXX_STANDARD 20)
find_package(nlohmann_json REQUIRED)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

set(MANX_TEST_PREFIX "${PROJECT_BINARY_DIR}/prefix" CACHE PATH "Where the Manx under test is installed")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(test_support PUBLIC manx_runner Manx::headers PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(test_support PRIVATE -g -O1)
target_compile_definitions(test_support PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}/work" PREFIX="${MANX_TEST_PREFIX}"
  JTAG_BOARD="${CMAKE_CURRENT_BINARY_DIR}/jtag_board")
manx_compile_as_one(test_support)

# Units, in one process.
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS runner/*.cpp src/*.cpp)
list(FILTER unit_sources EXCLUDE REGEX "/runner/tools/")
add_custom_target(units)
function(add_unit_tests name library)
  manx_add_tests(${name} SOURCES ${ARGN} LINK ${library} test_support nlohmann_json::nlohmann_json)
  target_compile_options(${name} PRIVATE -O0)
  manx_compile_as_one(${name})
  add_dependencies(units ${name})
endfunction()
add_unit_tests(unit_tests manx_runner ${unit_sources})

file(GLOB tools CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/runner/tools" runner/tools/*)
foreach(tool IN LISTS tools)
  file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS runner/tools/${tool}/*.cpp)
  if(TARGET manx_${tool} AND unit_sources)
    add_unit_tests(${tool}_unit_tests manx_${tool} ${unit_sources})
  endif()
endforeach()

# The installed product, from outside. One image for each file, so that they run side by side.
file(GLOB system_sources CONFIGURE_DEPENDS system/*_test.cpp)
add_custom_target(system_tests)
foreach(source IN LISTS system_sources)
  cmake_path(GET source STEM name)
  manx_add_tests(${name} SOURCES "${source}" LINK test_support nlohmann_json::nlohmann_json)
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY system)
  add_dependencies(system_tests ${name})
endforeach()
if(TARGET manx_pages)
  target_link_libraries(shared_pages_test PRIVATE manx_pages)
endif()
if(MANX_BUILD_BY_FOLDER)
  include(system/as_one_unit.cmake)
endif()

# A simulated debug port, so that the real OpenOCD can be tested with no hardware.
add_executable(jtag_board jtag_board/main.cpp)
target_link_libraries(jtag_board PRIVATE manx_runner)
add_dependencies(system_tests jtag_board)

# The rtt back end behind a simulated data cache, which no emulator has.
add_executable(rtt_cache rtt_cache/main.cpp ../src/hostops/rtt.cpp)
target_link_libraries(rtt_cache PRIVATE manx_runner Manx::headers)
add_dependencies(rtt_test rtt_cache)

add_executable(outside_test outside/outside_test.cpp)
manx_add_tests(known_verdicts SOURCES outside/known_verdicts.c)
add_dependencies(outside_test known_verdicts)

add_subdirectory(fuzz)
add_subdirectory(bench)
