MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  STACK (rw) : ORIGIN = 0x20000000, LENGTH = 7K
  RAM (rw) : ORIGIN = 0x20000000 + 7K, LENGTH = 9K
}

/* The core has no MPU. Under QEMU the runner watches the vector table at null, and writes to the image's flash. */
manx_watched_null_bytes = SIZEOF(.vectors);
