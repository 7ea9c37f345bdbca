// C++, with a main that never returns, as on many boards.
extern "C" {
#include "unity.h"
}

// clang-format off
static volatile bool for_ever = true;

void test_pass_in_cpp() { TEST_ASSERT_TRUE(for_ever); }
void test_fail_in_cpp() { TEST_ASSERT_EQUAL_STRING("a", "b"); }  // reports: actual "b"

int main() {
  UNITY_BEGIN();
  RUN_TEST(test_pass_in_cpp);
  RUN_TEST(test_fail_in_cpp);
  UNITY_END();
  for (;;) __asm__ volatile("");
}
