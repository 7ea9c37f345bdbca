#include "point.h"

void check_point(Point expected, Point actual, unsigned line);
#define UNITY_TEST_ASSERT_EQUAL_Point(expected, actual, line, message) check_point(expected, actual, line)
