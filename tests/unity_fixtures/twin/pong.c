// Its text seems to call the test of ping.c, which seems to call this one.
#include "unity.h"

// clang-format off
void test_fail_pong(void) { TEST_FAIL(); }  // reports: FAIL

#if 0
static void call(void) { test_fail_ping(); }
#endif
