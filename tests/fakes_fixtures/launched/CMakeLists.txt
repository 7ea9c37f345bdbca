# A project that has a linker launcher, link-time optimisation, response files, and fakes of the C library.
cmake_minimum_required(VERSION 3.21)
project(launched C)

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(CMAKE_NINJA_FORCE_RESPONSE_FILE ON)
set(CMAKE_C_LINKER_LAUNCHER sh -c [[echo the launcher ran && exec "$0" -Wl,--defsym=launched=1 "$@"]])
find_package(Manx REQUIRED)

add_library(fakes STATIC fakes.c)
target_link_libraries(fakes PRIVATE Manx::headers)

manx_add_tests(plain SOURCES plain.c)
manx_add_tests(faking SOURCES faking.c LINK fakes HEAP)

# It has no -g, and an optimiser would lose both of its calls.
add_library(alarm STATIC alarm.c)
target_compile_definitions(alarm PRIVATE [[GREETING="good day\n"]])
manx_add_tests(optimised SOURCES optimised.c LINK alarm)
