/* All of it is RAM, and the core starts at its first address. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 4M
  STACK (rw) : ORIGIN = 0x81000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x81010000, LENGTH = 4M - 64K
}
