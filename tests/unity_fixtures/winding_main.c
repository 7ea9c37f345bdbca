// A main whose course depends on what its tests did, and that ends with a check of its own.
#include <stdlib.h>

#include "unity.h"

static int* device;

static void test_probe(void) { device = calloc(1, sizeof *device); }
static void test_optional(void) { TEST_ASSERT_EQUAL_STRING("test_optional", Unity.CurrentTestName); }
static void test_last(void) { TEST_ASSERT_NOT_NULL(Unity.TestFile); }

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(test_probe);
  if (device != NULL) RUN_TEST(test_optional);
  RUN_TEST(test_last);
  UNITY_END();
  return *device + 7;
}
