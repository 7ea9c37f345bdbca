/* C89, with its own bool, its own copy of Unity, and a missing semicolon that old versions allowed. */
#include "vendored/unity_config.h"

#include "vendored/unity.h"

/* clang-format off */
typedef enum { false, true } bool;

void test_pass_as_configured(void) {
  TEST_ASSERT_TRUE((bool)true)
  TEST_ASSERT_EQUAL_DOUBLE(0.5, 0.5);
  TEST_ASSERT_FALSE(0)
}
void test_fail_as_configured(void) { TEST_ASSERT_EQUAL_FLOAT(1, 1); }  /* // reports: UNITY_EXCLUDE_FLOAT // */
