// As dipping_main.c, but the board resets once after the last test.
#include "unity.h"

// The runner also calls main to list its tests, and then none of them runs.
static int has_run;

static void test_passes(void) { has_run = 1; }

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(test_passes);
  if (!has_run || (*(volatile uint32_t*)0x21000004)++ != 0) return UNITY_END();
  for (;;) *(volatile uint32_t*)0xe000ed0c = 0x05fa0004;
}
