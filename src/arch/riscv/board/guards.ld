/* What MANX_GUARDS adds to the layout, ahead of board/common/code.ld. */
manx_null_guard_bytes = 1K;
ASSERT(ORIGIN(FLASH) >= 1K && ORIGIN(STACK) >= 1K && ORIGIN(RAM) >= 1K,
       "MANX_GUARDS forbids the first 1K of addresses: start FLASH and RAM above it")

/* It ends at a whole page, within which an emulator would have to check each access. */
manx_flash_start = ORIGIN(FLASH);
manx_guarded_flash_end = MIN(ALIGN(ABSOLUTE(manx_data_load), 4K), ORIGIN(FLASH) + LENGTH(FLASH));

/* A stack at the start of a bank of RAM has the megabyte below it guarded. Any other gives up 256 bytes. */
manx_stack_starts_bank = ORIGIN(STACK) % 16M == 0 && (ORIGIN(RAM) > ORIGIN(STACK) ||
    ORIGIN(RAM) + LENGTH(RAM) + 1M <= ORIGIN(STACK));
manx_stack_guard_bytes = manx_stack_starts_bank ? 0 : ALIGN(ORIGIN(STACK), 256) + 256 - ORIGIN(STACK);
manx_stack_guard_entry = (ORIGIN(STACK) + manx_stack_guard_bytes - (manx_stack_starts_bank ? 1M : 256) / 2 - 1) >> 2;
