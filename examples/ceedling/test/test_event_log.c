/* These lines also say what is linked: two modules, and a mock in the place of the flash driver. */
#include "checksum.h"
#include "event_log.h"
#include "mock_flash.h"
#include "unity.h"

static const uint8_t record[] = {0x10, 0xf0};

void test_writes_while_the_flash_is_unlocked(void) {
  flash_unlock_Expect();
  flash_write_ExpectAndReturn(6, record, 2, FLASH_OK);
  flash_lock_Expect();
  TEST_ASSERT_TRUE(event_log_write(3, 0x10));
}

void test_waits_for_a_busy_flash(void) {
  flash_unlock_Ignore();
  flash_lock_Ignore();
  flash_write_ExpectAndReturn(0, record, 2, FLASH_BUSY);
  flash_write_ExpectAndReturn(0, record, 2, FLASH_WORN);
  TEST_ASSERT_FALSE(event_log_write(0, 0x10));
}

void test_reads_a_record_back(void) {
  flash_read_Expect(6, NULL, 2);
  flash_read_IgnoreArg_data();
  flash_read_ReturnArrayThruPtr_data(record, 2);
  TEST_ASSERT_EQUAL(0x10, event_log_read(3));
}
