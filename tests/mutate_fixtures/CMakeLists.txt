cmake_minimum_required(VERSION 3.21)
project(mutate_fixtures C CXX)
find_package(Manx REQUIRED)
add_compile_options(-Wall -Wextra -Werror)

add_library(gauge STATIC gauge.c)
manx_add_tests(gauge_tests SOURCES gauge_test.c LINK gauge)
target_link_options(gauge_tests PRIVATE -Wl,-Map,gauge.map)

manx_add_tests(queue_tests SOURCES queue_test.cpp queue.cpp)
target_compile_features(queue_tests PRIVATE cxx_std_17)

add_library(clamp STATIC clamp.c)
manx_add_tests(clamp_unity UNITY SOURCES test_clamp.c test_clamp_main.c LINK clamp)
if(NOT CMAKE_CROSSCOMPILING)
  manx_add_tests(clamp_googletest GOOGLETEST SOURCES clamp_googletest.cpp LINK clamp)
  manx_add_tests(clamp_cpputest CPPUTEST SOURCES clamp_cpputest.cpp LINK clamp)
  manx_add_tests(unruly_tests SOURCES unruly_test.c unruly.c)
endif()

# PADDING bytes of flash are taken by other things.
manx_add_tests(full_tests SOURCES full_test.c LINK gauge)
set_source_files_properties(full_test.c PROPERTIES COMPILE_DEFINITIONS PADDING=${PADDING}+1)
