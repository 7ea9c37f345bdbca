#include <CppUTest/TestHarness.h>

extern "C" int clamp(int value);

TEST_GROUP(Clamp){};

TEST(Clamp, KeepsWhatIsSmall) { LONGS_EQUAL(4, clamp(4)); }
TEST(Clamp, CutsWhatIsLarge) { LONGS_EQUAL(9, clamp(10)); }
