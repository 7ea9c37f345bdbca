#include "event_log.h"

#include "checksum.h"
#include "flash.h"

enum { RECORD_BYTES = 2 };

bool event_log_write(uint32_t slot, uint8_t code) {
  const uint8_t record[RECORD_BYTES] = {code, checksum(&code, 1)};
  FlashStatus status = FLASH_BUSY;
  flash_unlock();
  while (status == FLASH_BUSY) status = flash_write(slot * RECORD_BYTES, record, RECORD_BYTES);
  flash_lock();
  return status == FLASH_OK;
}

int event_log_read(uint32_t slot) {
  uint8_t record[RECORD_BYTES] = {0};
  flash_read(slot * RECORD_BYTES, record, RECORD_BYTES);
  return checksum(record, RECORD_BYTES) == 0 ? record[0] : -1;
}
