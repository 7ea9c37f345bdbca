#include <gtest/gtest.h>

extern "C" int clamp(int value);

TEST(Clamp, KeepsWhatIsSmall) { EXPECT_EQ(clamp(4), 4); }
TEST(Clamp, CutsWhatIsLarge) { EXPECT_EQ(clamp(10), 9); }
TEST(ClampDeathTest, RefusesOneValue) { EXPECT_DEATH(clamp(13), ""); }
