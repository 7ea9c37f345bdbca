// Each way for CppUTest to judge a test. It runs them from the last to the first.
#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>
#include <CppUTest/TestHarness_c.h>
#include <CppUTest/TestRegistry.h>
#include <CppUTestExt/MockSupport.h>
#include <CppUTestExt/MockSupportPlugin.h>

static int count_of_tests;
static int* volatile kept;

extern "C" void call_from_c(void (*function)());

TEST_GROUP(Plain){};

TEST(Plain, pass_check) { CHECK(++count_of_tests != 0); }
TEST(Plain, fault_in_body) {  // trace: testBody
  __builtin_trap();           // reports: instruction
}
TEST(Plain, fail_check) {
  LONGS_EQUAL(2, 3);  // reports: expected <2
  __builtin_trap();
}
TEST(Plain, fail_c_check) { CHECK_EQUAL_C_INT(2, 3); }             // reports: expected <2
TEST(Plain, fail_leak) { kept = new int; }                         // reports: leak
TEST(Plain, fail_missing_call) { mock().expectOneCall("write"); }  // reports: write
TEST(Plain, fail_call_from_c) {                                    // reports: erase
  call_from_c([] { mock().actualCall("erase"); });
  __builtin_trap();
}
TEST(Plain, pass_and_count) { ++count_of_tests; }
IGNORE_TEST(Plain, skip_ignored) { FAIL("ran"); }  // prints: ignored

int main(int count, char** words) {
  MockSupportPlugin mocks;
  TestRegistry::getCurrentRegistry()->installPlugin(&mocks);
  const int failures = CommandLineTestRunner::RunAllTests(count, words);
  // In a whole run, the crash comes between the two tests that count.
  return count_of_tests == 2 ? 3 : failures;
}
