#include "checksum.h"
#include "unity.h"

static uint8_t frame[4];

void setUp(void) {
  frame[0] = 1;
  frame[1] = 2;
  TEST_ASSERT_EQUAL(4, frame_seal(frame, 2));
}

void tearDown(void) {}

static void test_seal_appends_the_sum(void) {
  const uint8_t sealed[] = {1, 2, 3, 4};
  TEST_ASSERT_EQUAL_HEX8_ARRAY(sealed, frame, sizeof sealed);
  TEST_ASSERT_TRUE(frame_is_whole(frame, sizeof frame));
}

static void test_a_changed_byte_is_seen(void) {
  frame[1] ^= 0x10;
  TEST_ASSERT_FALSE_MESSAGE(frame_is_whole(frame, sizeof frame), "a damaged frame was taken");
}

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(test_seal_appends_the_sum);
  RUN_TEST(test_a_changed_byte_is_seen);
  return UNITY_END();
}
