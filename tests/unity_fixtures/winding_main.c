// A main whose course depends on what its tests did, and that ends with a check of its own.
#include <stdlib.h>

#include "unity.h"

static int* device;

static void test_probe(void) { device = calloc(1, sizeof *device); }
static void test_optional(void) { TEST_ASSERT_EQUAL_STRING("test_optional", Unity.CurrentTestName); }
static void test_last(void) { TEST_ASSERT_NOT_NULL(Unity.TestFile); }
static void test_passed_over(void) { TEST_FAIL(); }

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(test_probe);
  if (device != NULL) RUN_TEST(test_optional);
  if (Unity.TestFailures != 0) RUN_TEST(test_passed_over);
  RUN_TEST(test_last);
  UNITY_END();
  return *device + 7;
}
