# Cross-compiles for one board:  cmake --toolchain arm-none-eabi.cmake -DMANX_BOARD=qemu-m3
include("${CMAKE_CURRENT_LIST_DIR}/../ManxBoard.cmake")
if(NOT MANX_CPU_FLAGS)
  message(FATAL_ERROR "This toolchain needs an ARM board. Add -DMANX_BOARD= and one of: ${MANX_BOARDS}")
endif()

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_BOARD)

# As part of the compiler's command, the processor's flags survive a -DCMAKE_C_FLAGS= of the user's.
set(CMAKE_C_COMPILER arm-none-eabi-gcc ${MANX_CPU_FLAGS})
set(CMAKE_CXX_COMPILER arm-none-eabi-g++ ${MANX_CPU_FLAGS})
set(CMAKE_ASM_COMPILER arm-none-eabi-gcc ${MANX_CPU_FLAGS})
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "-ffunction-sections -fdata-sections")

# An installed toolchain file finds the package that it came with.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../ManxConfig.cmake" AND NOT Manx_DIR)
  get_filename_component(Manx_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY CACHE)
endif()
