/* C89, with its own copy of Unity named by a path, and a missing semicolon that old versions allowed. */
#include "vendored/unity_config.h"

#include "vendored/unity.h"

/* clang-format off */
void test_pass_as_configured(void) {
  TEST_ASSERT_TRUE(1)
  TEST_ASSERT_EQUAL_DOUBLE(0.5, 0.5);
  TEST_ASSERT_FALSE(0)
}
void test_fail_as_configured(void) { TEST_ASSERT_EQUAL_FLOAT(1, 1); }  /* // reports: UNITY_EXCLUDE_FLOAT // */
