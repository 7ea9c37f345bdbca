set(MANX_ARCH cortex_m)
set(MANX_CPU_FLAGS -mcpu=cortex-m55 -mthumb -mfloat-abi=hard)
set(MANX_FULL_PRINTF ON)
set(MANX_GUARDS ON)
