// A mock whose name does not say so. Its header is the real module's.
#include "unity.h"

int ticks_owed;

void clock_double_Init(void) { ticks_owed = 0; }
void clock_double_Destroy(void) {}
void clock_double_Verify(void) { UNITY_TEST_ASSERT(ticks_owed == 0, 0, "a tick is missing"); }
