// Sixteen tests that keep a core busy. Every other one takes five times as long, so that taking turns would
// not do.
#include <manx/test.h>

static void work(unsigned units) {
  const unsigned steps = 4000000;
  unsigned state = 1;
  volatile unsigned factor = 1664525;
  for (unsigned step = 0; step < units * steps; ++step) state = state * factor * factor * factor + 2;
  CHECK_EQ(state % 2, 1);
}

TEST(slow, number_1) { work(10); }
TEST(slow, number_2) { work(2); }
TEST(slow, number_3) { work(10); }
TEST(slow, number_4) { work(2); }
TEST(slow, number_5) { work(10); }
TEST(slow, number_6) { work(2); }
TEST(slow, number_7) { work(10); }
TEST(slow, number_8) { work(2); }
TEST(slow, number_9) { work(10); }
TEST(slow, number_10) { work(2); }
TEST(slow, number_11) { work(10); }
TEST(slow, number_12) { work(2); }
TEST(slow, number_13) { work(10); }
TEST(slow, number_14) { work(2); }
TEST(slow, number_15) { work(10); }
TEST(slow, number_16) { work(2); }
