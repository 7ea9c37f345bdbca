MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 4M
  STACK (rw) : ORIGIN = 0x20000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x20010000, LENGTH = 4M - 64K
}

/* The MPU guards this much at null, so no code may lie there. It is a whole page of QEMU's. */
manx_null_guard_bytes = 1K;
