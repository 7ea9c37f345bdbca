set(MANX_ARCH cortex_m)
set(MANX_CPU_FLAGS -mcpu=cortex-m33 -mthumb)
set(MANX_GUARDS ON)
