// googletest_main.cpp: the main of a GoogleTest image that has none of its own.
#include <gtest/gtest.h>

int main(int count, char** words) {
  testing::InitGoogleTest(&count, words);
  return RUN_ALL_TESTS();
}
