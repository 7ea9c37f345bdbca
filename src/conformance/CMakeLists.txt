# Shows which faults a board catches. docs/porting.md says how to build it and how to read the results.
cmake_minimum_required(VERSION 3.21)
project(conformance C)
find_package(Manx REQUIRED)

set(HOSTOPS uart CACHE STRING "The link to the runner")
set(UNMAPPED_ADDRESS 0x70000000 CACHE STRING "An address at which the board has nothing")

file(GLOB own_kinds "${MANX_SOURCE_DIR}/arch/${MANX_ARCH}/conformance.c")
manx_add_tests(faults SOURCES faults.c ${own_kinds} HOSTOPS ${HOSTOPS})
target_compile_definitions(faults PRIVATE UNMAPPED_ADDRESS=${UNMAPPED_ADDRESS})
manx_add_tests(hangs SOURCES hangs.c HOSTOPS ${HOSTOPS})
