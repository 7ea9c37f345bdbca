set(MANX_ARCH pc)
