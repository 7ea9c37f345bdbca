set(MANX_ARCH cortex_m)  # or arm7
set(MANX_CPU_FLAGS -mcpu=cortex-m3 -mthumb)
set(MANX_FULL_PRINTF ON)  # %f and %lld
set(MANX_GUARDS ON)  # a null access, a write to code and a stack overflow fault
