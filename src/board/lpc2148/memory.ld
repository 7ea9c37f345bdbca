/* The boot loader keeps the last 12 KiB of flash, and its flashing calls use the last 32 bytes of RAM. */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 500K
  STACK (rw) : ORIGIN = 0x40000000, LENGTH = 12K
  RAM (rw) : ORIGIN = 0x40000000 + 12K, LENGTH = 20K - 32
}
