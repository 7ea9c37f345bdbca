// Each way for CppUTest to judge a test. It runs them from the last to the first.
#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>
#include <CppUTest/TestHarness_c.h>
#include <CppUTest/TestRegistry.h>
#include <CppUTestExt/MockSupport.h>
#include <CppUTestExt/MockSupportPlugin.h>

static int status;
static int* volatile kept;

TEST_GROUP(Plain){};

TEST(Plain, fail_status_of_main) { status = 3; }  // reports: main ended with status 3
TEST(Plain, pass_check) { LONGS_EQUAL(2, 2); }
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
IGNORE_TEST(Plain, skip_ignored) { FAIL("ran"); }                  // prints: ignored

int main(int count, char** words) {
  MockSupportPlugin mocks;
  TestRegistry::getCurrentRegistry()->installPlugin(&mocks);
  const int failures = CommandLineTestRunner::RunAllTests(count, words);
  return failures + status;
}
