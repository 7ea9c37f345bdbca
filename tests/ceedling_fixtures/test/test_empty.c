#include "unity.h"

#ifdef WRONG
void test_fail_left_out(void) { TEST_FAIL(); }
#endif
