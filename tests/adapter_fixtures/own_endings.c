// Manx's own tests, in the image of googletest_endings.cpp. Each of them passes.
#include <manx/test.h>

extern int status_of_main;

TEST(own, good) { CHECK_EQ(status_of_main, 0); }
TEST(own, status) { status_of_main = 4; }
TEST(own, faults) { CHECK_FAULTS(__builtin_trap()); }
TEST_WITH(own, is_small, (int, number)) { CHECK_LT(number, 5); }
