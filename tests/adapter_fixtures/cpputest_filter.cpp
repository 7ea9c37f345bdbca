// A main whose filter leaves out a test that would fail.
#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>

TEST_GROUP(Pump){};
TEST(Pump, Starts) { CHECK(true); }
TEST(Pump, Stops) { FAIL("it runs on"); }

int main() {
  const char* arguments[] = {"pump", "-xn", "Stops"};
  return CommandLineTestRunner::RunAllTests(3, arguments);
}
