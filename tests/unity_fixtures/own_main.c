// A hand-written main, which does work between its tests, has two groups, and runs one test in a loop.
#include <stdlib.h>

#include "unity.h"

// clang-format off
static volatile int stage;

static void test_pass_after_start(void) { TEST_ASSERT_EQUAL(1, stage); }
static void test_fail_in_main(void) { TEST_ASSERT_EQUAL(0, stage); }  // reports: actual 1
static void test_fault_in_main(void) { abort(); }  // reports: abort() // trace: test_fault_in_main
static void test_pass_in_loop(void) { TEST_ASSERT_INT_WITHIN(1, 3, stage); }
static void test_skip_in_second_group(void) { TEST_IGNORE(); }

int main(void) {
  ++stage;
  UNITY_BEGIN();
  RUN_TEST(test_pass_after_start);
  RUN_TEST(test_fail_in_main, 9);
  RUN_TEST(test_fault_in_main);
  for (stage = 2; stage < 4; ++stage) RUN_TEST(test_pass_in_loop);
  UNITY_END();

  UNITY_BEGIN();
  RUN_TEST(test_skip_in_second_group);
  return UNITY_END();
}
