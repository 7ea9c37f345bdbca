// Manx's own tests, in an image with another framework's.
#include <manx/test.h>

TEST(own, pass_check) { CHECK_EQ(2, 2); }
TEST(own, fail_check) { CHECK_EQ(2, 3); }  // reports: CHECK_EQ
