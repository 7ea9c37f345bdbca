set(MANX_ARCH cortex_m)
set(MANX_CPU_FLAGS -mcpu=cortex-m3 -mthumb)
set(MANX_FULL_PRINTF ON)
