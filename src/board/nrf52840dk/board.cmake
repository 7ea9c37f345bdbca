set(MANX_ARCH cortex_m)
set(MANX_CPU_FLAGS -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16)
set(MANX_FULL_PRINTF ON)
set(MANX_GUARDS ON)
