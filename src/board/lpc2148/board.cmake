set(MANX_ARCH arm7)
set(MANX_CPU_FLAGS -mcpu=arm7tdmi)
set(MANX_FULL_PRINTF ON)
