// An Arduino sketch, which has no main.
#include <unity.h>

// clang-format off
static void test_pass_in_setup() { TEST_ASSERT_EQUAL(2, 1 + 1); }
static void fail_in_loop() { TEST_FAIL(); }  // reports: FAIL

void setup() { UNITY_BEGIN(); RUN_TEST(test_pass_in_setup); }

void loop() {
  static volatile bool is_done;
  if (!is_done) RUN_TEST(fail_in_loop);
  UNITY_END();
  is_done = true;
}
