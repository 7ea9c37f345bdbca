cmake_minimum_required(VERSION 3.21)
project(led C)

find_package(Manx REQUIRED)

# The driver is the same everywhere. Only the file under it is chosen, at link time.
add_library(led STATIC led/led.c)
target_include_directories(led PUBLIC led)
if(NOT CMAKE_CROSSCOMPILING)
  target_sources(led PRIVATE led/ARCH_PC/led_hardware.c)
elseif(MANX_BOARD STREQUAL "qemu-arm7")
  target_sources(led PRIVATE led/ARCH_ARM/versatile.c)
elseif(MANX_BOARD STREQUAL "qemu-m0")
  target_sources(led PRIVATE led/ARCH_ARM/nrf51.c)
else()
  target_sources(led PRIVATE led/ARCH_ARM/mps2.c)
endif()

enable_testing()
manx_add_tests(led_tests SOURCES test/led_test.c LINK led LIST test/led.tests)
