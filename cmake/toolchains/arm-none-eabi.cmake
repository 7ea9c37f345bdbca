# Cross-compiles for one ARM board with GCC:  cmake --toolchain arm-none-eabi.cmake -DMANX_BOARD=qemu-m3
set(manx_toolchain arm-none-eabi)
include("${CMAKE_CURRENT_LIST_DIR}/../ManxToolchain.cmake")
set(CMAKE_SYSTEM_PROCESSOR arm)

# As part of the compiler's command, the processor's flags survive a -DCMAKE_C_FLAGS= of the user's.
set(CMAKE_C_COMPILER arm-none-eabi-gcc ${MANX_CPU_FLAGS})
set(CMAKE_CXX_COMPILER arm-none-eabi-g++ ${MANX_CPU_FLAGS})
set(CMAKE_ASM_COMPILER arm-none-eabi-gcc ${MANX_CPU_FLAGS})
