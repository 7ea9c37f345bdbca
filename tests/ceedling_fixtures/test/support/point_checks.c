#include "point_checks.h"

#include "unity.h"

void check_point(Point expected, Point actual, unsigned line) {
  UNITY_TEST_ASSERT_EQUAL_INT(expected.x, actual.x, line, "x");
}

/* Only a test file has tests. */
void test_support_reset(void) { TEST_FAIL(); }
