// A file with no main: fixtures, mocks, rows, and functions that only look like tests.
#include <stdlib.h>

#include "Mockbus.h"
#include "unity.h"

// clang-format off
#define LIMIT 3
static int count;

void setUp(void) { UnityPrint("setup "); ++count; }
void tearDown(void) { UnityPrint("teardown"); }

void test_pass_between_fixtures(void) { TEST_ASSERT_EQUAL(1, count); }  // prints: setup teardown
void test_fail_and_tear_down(void) { TEST_FAIL(); }  // prints: setup teardown // reports: FAIL
void test_pass_with_no_restart(void) { TEST_ASSERT_EQUAL(3, count); }
void test_fault_alone(void) { abort(); }  // reports: abort()
void test_pass_with_mock(void) { bus_write_Expect(1); bus_write(1); }
void test_fail_with_wrong_call(void) {
  bus_write_Expect(1);  // reports: bus_write: byte: wrong argument | actual 2
  bus_write(2);
}
void test_fail_with_missing_call(void) {
  bus_write_Expect(1);  // reports: a call is missing
}
void test_skip_with_missing_call(void) { bus_write_Expect(1); TEST_IGNORE(); }
void test_fail_though_protected(void) {  // prints: went on
  if (TEST_PROTECT()) TEST_FAIL();  // reports: FAIL
  UnityPrint("went on ");
}

TEST_CASE(LIMIT, "a)")
TEST_MATRIX([1, 2], ["b", "c"])
void test_pass_rows(int number, const char* text) { TEST_ASSERT_LESS_OR_EQUAL(LIMIT, number); TEST_ASSERT_NOT_EMPTY(text); }

TEST_RANGE(<4, 8, 2>)
void test_fail_range(int number) { TEST_ASSERT_LESS_OR_EQUAL(LIMIT, number); }  // reports: expected <= 3

// void test_in_comment(void) {}
#if 0
void test_left_out(void) {}
#endif
void test_helper(int number) { TEST_ASSERT_EQUAL(0, number); }

void test_pass_knowing_its_name(void) { test_helper(0); TEST_ASSERT_EQUAL_STRING("test_pass_knowing_its_name", Unity.CurrentTestName); }

#ifdef STANDALONE
int main(void) { UNITY_BEGIN(); return UNITY_END(); }
#endif
