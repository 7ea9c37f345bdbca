/* The memory that secure_boot.c hands to the non-secure side. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00200000, LENGTH = 2M
  STACK (rw) : ORIGIN = 0x28000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x28000000 + 64K, LENGTH = 2M - 64K
}
