# Images with coverage. The examples are built here too, with their bugs and without, to share one build folder.
cmake_minimum_required(VERSION 3.21)
project(coverage_fixtures C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(examples "${PROJECT_SOURCE_DIR}/../../examples")

find_package(Manx REQUIRED)

add_subdirectory(../paths_fixtures paths)
# The rest need GCC's counters.
if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU")
  return()
endif()

manx_add_tests(counted SOURCES counted_test.cpp LINK units scale vendor COVERAGE)
if(CMAKE_CROSSCOMPILING)
  manx_add_tests(semihosted SOURCES counted_test.cpp LINK units scale vendor COVERAGE HOSTOPS semihosting)
endif()
manx_add_tests(faked SOURCES faked_test.c COVERAGE)
manx_add_tests(uncounted SOURCES counted_test.cpp LINK units scale vendor)
add_subdirectory(parts)

manx_add_tests(sound_slip_tests SOURCES "${examples}/coverage/slip_test.c" "${examples}/coverage/slip.c" COVERAGE)

add_subdirectory("${examples}/coverage" slip)
target_compile_definitions(slip PRIVATE PLANT_BUG)
add_subdirectory("${examples}/paths" string)
target_compile_definitions(string_tests PRIVATE PLANT_BUG)
manx_add_tests(sound_string_tests SOURCES "${examples}/paths/string_test.cpp" "${examples}/paths/string.cpp")
