#include "unity.h"

int clamp(int value);

static void does_nothing(void) {}
static void cuts_what_is_large(void) { TEST_ASSERT_EQUAL(9, clamp(10)); }

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(does_nothing);
  RUN_TEST(cuts_what_is_large);
  return UNITY_END();
}
