#include "checksum.h"
#include "unity.h"

void test_brings_the_sum_to_zero(void) {
  const uint8_t data[] = {1, 2};
  TEST_ASSERT_EQUAL_HEX8(0xfd, checksum(data, sizeof data));
}
