cmake_minimum_required(VERSION 3.21)
project(led C)

find_package(Manx REQUIRED)

# The driver is the same everywhere. Only the file under it is chosen, at link time.
add_library(led STATIC led/led.c)
target_include_directories(led PUBLIC led)
if(MANX_BOARD STREQUAL "qemu-arm7")
  target_sources(led PRIVATE led/ARCH_ARM/versatile.c)
elseif(MANX_BOARD MATCHES "^(qemu-m0|microbit)$")
  target_sources(led PRIVATE led/ARCH_ARM/nrf51.c)
elseif(MANX_BOARD MATCHES "^qemu-m(3|4f)$")
  target_sources(led PRIVATE led/ARCH_ARM/mps2.c)
elseif(MANX_BOARD STREQUAL "stm32vldiscovery")
  target_sources(led PRIVATE led/ARCH_ARM/stm32f100.c)
elseif(MANX_BOARD STREQUAL "lpc2148")
  target_sources(led PRIVATE led/ARCH_ARM/lpc2148.c)
else()
  # This one touches no hardware, so it also serves a board of your own.
  target_sources(led PRIVATE led/ARCH_PC/led_hardware.c)
endif()

enable_testing()
manx_add_tests(led_tests SOURCES test/led_test.c LINK led LIST test/led.tests)

# For a board that has a debug probe and no serial port.
if(MANX_BOARD AND NOT MANX_BOARD MATCHES "^(pc|qemu-)")
  manx_add_tests(led_tests_semihosting SOURCES test/led_test.c LINK led HOSTOPS semihosting LIST test/led.tests)
endif()
