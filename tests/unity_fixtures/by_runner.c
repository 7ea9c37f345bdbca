// Tests that runner.c calls.
#include "unity.h"

// clang-format off
void test_pass_by_runner(void) { TEST_ASSERT_EQUAL(1, Unity.CurrentTestLineNumber); }
void test_fail_by_runner(void) { TEST_ASSERT_NULL(&Unity); }  // reports: expected NULL
