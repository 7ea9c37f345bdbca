#include <manx/test.h>
#include <stdlib.h>

TEST(known, passes) { CHECK_EQ(1, 1); }
TEST(known, fails) { CHECK_EQ(1, 2); }
TEST(known, crashes) { abort(); }
TEST(known, skips) { SKIP("always"); }
