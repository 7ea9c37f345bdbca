/* The MMU maps whole megabytes, and leaves those at null and below the stack unmapped. The vectors lie
   at the offset that the mapping of the top megabyte turns into 0xffff0000. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x001f0000, LENGTH = 0x01000000 - 0x001f0000
  STACK (rw) : ORIGIN = 0x02000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x02010000, LENGTH = 16M - 64K
}
