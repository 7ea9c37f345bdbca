#ifndef FLASH_H
#define FLASH_H
#include <stddef.h>
#include <stdint.h>

typedef enum { FLASH_OK, FLASH_BUSY, FLASH_WORN } FlashStatus;

void flash_unlock(void);
void flash_lock(void);
FlashStatus flash_write(uint32_t address, const uint8_t* data, size_t size);
void flash_read(uint32_t address, uint8_t* data, size_t size);

#endif
