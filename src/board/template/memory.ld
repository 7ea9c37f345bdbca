/* The stack comes first, so that an overflow runs off the start of RAM and spoils no variable. */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  STACK (rw) : ORIGIN = 0x20000000, LENGTH = 8K
  RAM (rw) : ORIGIN = 0x20000000 + 8K, LENGTH = 56K
}
