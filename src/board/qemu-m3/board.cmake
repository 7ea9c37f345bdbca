set(MANX_ARCH cortex_m)
set(MANX_CPU_FLAGS -mcpu=cortex-m3 -mthumb)
set(MANX_CHIP_DIR "${CMAKE_CURRENT_LIST_DIR}/../mps2")
set(MANX_FULL_PRINTF ON)
