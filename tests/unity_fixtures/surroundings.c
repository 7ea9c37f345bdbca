// What a generated runner does around the tests, and the functions that a suite's own assertions call.
#include "exceptions.h"
#include "unity.h"

// clang-format off
extern int ticks_owed;
static const int16_t levels[] = {-1, 300};
static const char* const format = "%02x %b %s %lld %g %%";

int suiteTearDown(int failures) { return failures; }

void test_fail_throwing(void) { Throw(5); }  // reports: unhandled exception 5
void test_pass_leaving_the_try(void) { Throw(0x5a5a5a5a); TEST_FAIL(); }
void test_fail_by_its_mock(void) { ticks_owed = 1; }  // reports: a tick is missing
void test_pass_printing(void) { TEST_PRINTF(format, 255, 5, "x", -(1LL << 40), 0.25); }  // prints: 000FF 0b00000000000000000000000000000101 x -1099511627776 0.25 %
void test_pass_through_functions(void) {
  UnityAssertEqualString("a", "a", NULL, __LINE__);
  UnityAssertGreaterOrLessOrEqualNumber(-1, 0, UNITY_GREATER_THAN, NULL, __LINE__, UNITY_DISPLAY_STYLE_INT);
  UnityAssertEqualIntArray(UnityNumToPtr(-1, 2), levels, 1, NULL, __LINE__, UNITY_DISPLAY_STYLE_INT16, UNITY_ARRAY_TO_VAL);
  UnityAssertFloatSpecial(1, NULL, __LINE__, UNITY_FLOAT_IS_NOT_NAN);
}
void test_fail_through_a_function(void) { UnityAssertUintNumbersWithin(1, 2, 4, "far", __LINE__, UNITY_DISPLAY_STYLE_UINT); }  // reports: actual 4 | message far
void test_fail_popping_another_detail(void) { UNITY_DETAIL_PUSH(1, 2); UNITY_DETAIL_POP(1, 3); }  // reports: not the last detail
void test_fail_by_its_flag(void) { Unity.CurrentTestFailed = 1; TEST_IGNORE(); }  // reports: failed
void test_fail_by_the_count(void) { ++Unity.TestFailures; }  // reports: failed
void test_skip_by_its_flag(void) { Unity.CurrentTestIgnored = 1; }
void test_fail_running_another(void) { UnityDefaultTestRun(test_skip_by_its_flag, "", 1); }  // reports: not inside a test
