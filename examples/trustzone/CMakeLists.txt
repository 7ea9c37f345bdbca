# Tests in a non-secure image, under a small secure boot image, on QEMU's Cortex-M33.
#
#   cmake -B build --toolchain $PREFIX/share/manx/toolchains/arm-none-eabi.cmake -DMANX_BOARD=$PWD/board
#   cmake --build build && manx run build/tests.elf --board build/board.toml
cmake_minimum_required(VERSION 3.21)
project(trustzone C)
find_package(Manx REQUIRED)

add_executable(secure_boot secure_boot.c)
target_link_options(secure_boot PRIVATE -nostdlib "-T${CMAKE_CURRENT_SOURCE_DIR}/secure_boot.ld")
file(GENERATE OUTPUT board.toml CONTENT [[
launcher = "qemu"

[qemu]
arguments = ["-M", "mps2-an505", "-device", "loader,file=$<TARGET_FILE:secure_boot>"]
]])

manx_add_tests(tests SOURCES non_secure_test.c "${MANX_SOURCE_DIR}/conformance/faults.c"
                             "${MANX_SOURCE_DIR}/arch/cortex_m/conformance.c"
               ARGS --board "${CMAKE_CURRENT_BINARY_DIR}/board.toml")
add_dependencies(tests secure_boot)
