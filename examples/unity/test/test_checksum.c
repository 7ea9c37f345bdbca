#include <string.h>

#include "checksum.h"
#include "unity.h"

void setUp(void) {}
void tearDown(void) {}

void test_nothing_sums_to_zero(void) { TEST_ASSERT_EQUAL_HEX16(0, checksum(NULL, 0)); }

TEST_CASE("abcde", 0xc8f0)
TEST_CASE("abcdef", 0x2057)
void test_known_text(const char* text, uint16_t sum) {
  TEST_ASSERT_EQUAL_HEX16(sum, checksum((const uint8_t*)text, strlen(text)));
}
