#include "unity.h"

int clamp(int value);

void test_keeps_what_is_small(void) { TEST_ASSERT_EQUAL(4, clamp(4)); }
