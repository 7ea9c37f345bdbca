// Tests that no reading of the text would find, and functions that only look like tests.
#include "unity.h"

// clang-format off
#define TEST_CASE(...)
#include "module.c"  // NOLINT(bugprone-suspicious-include)
#include "more_tests.inc"

#define CHANNEL(verdict, n) void test_##verdict##_channel_##n(void) { TEST_ASSERT_LESS_THAN(2, n); }
CHANNEL(pass, 1)
CHANNEL(fail, 2)  // reports: expected < 2

void test_pass_spl\
iced(void) { TEST_ASSERT_EQUAL(0, module_state()); }

__attribute__((noinline, cold)) void
test_fail_with_attributes(void) { TEST_FAIL(); }  // reports: FAIL

typedef struct { int x, y; } Point;
__attribute__((unused)) static const Point origin = {0, 0};

#define STEP 1
TEST_CASE(origin, STEP, "%[a-z]\n")
#if 0
TEST_CASE(origin, 99, "")
#else
TEST_CASE((Point){1, -1}, 1.0, "\"")
#endif
void test_pass_rows(Point point, double step, const char* text) { TEST_ASSERT(point.x + point.y == 0 && step == 1 && text[0]); }
#undef STEP
#define STEP 2

#define ROWS(verdict, value) TEST_CASE(value) void test_##verdict##_made_row(int n) { TEST_ASSERT_EQUAL(1, n); }
ROWS(pass, 1)
ROWS(fail, STEP)  // reports: actual 2
