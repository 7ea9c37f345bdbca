#include <gtest/gtest.h>

TEST(Least, passes) { EXPECT_EQ(2, 2); }
