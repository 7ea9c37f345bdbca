/* What MANX_GUARDS adds to the layout, ahead of board/common/code.ld. */

/* The core starts from this copy of the vector table. The MPU may cover it, so the table that VTOR names comes
   after the guarded kilobyte, which is a whole page of QEMU's. */
SECTIONS {
  .boot_vectors : { KEEP(*(.boot_vectors)) } >FLASH
}
manx_null_guard_bytes = 1K;
ASSERT(ORIGIN(STACK) >= 1K && ORIGIN(RAM) >= 1K, "MANX_GUARDS forbids the first 1K of addresses: start RAM above it")

manx_flash_start = ORIGIN(FLASH);
manx_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);

/* A stack at the start of a bank of RAM is guarded from below. Any other gives up its lowest 256 bytes. */
manx_stack_guard_bytes = ORIGIN(STACK) % 16M == 0 && (ORIGIN(RAM) > ORIGIN(STACK) ||
    ORIGIN(RAM) + LENGTH(RAM) + 1M <= ORIGIN(STACK)) ? 0 : ALIGN(ORIGIN(STACK), 256) + 256 - ORIGIN(STACK);
