#include "queue.hpp"

#include <manx/test.h>

using namespace buffers;

TEST(queue, holds_what_fits) {
  Queue<int, 2> queue;
  CHECK(queue.is_empty());
  CHECK(queue.push(4) == Push::stored);
  CHECK(queue.push(5) == Push::stored);
  CHECK(queue.push(6) == Push::refused);
  CHECK_EQ(queue.front(), 4);
}

TEST(queue, halves) {
  const volatile int value = 10;
  CHECK_EQ(half_of(value), 5);
}

TEST(queue, weighs) {
  CHECK_EQ(weigh('b'), 9);
  CHECK_EQ(weigh('z'), 1);
  CHECK_EQ(weigh('c'), 0);
}

TEST(queue, sums) {
  CHECK_EQ(checksum(), 6);
  CHECK_EQ(sum_of_doubles(1, 2), 6);
  CHECK_EQ(sum_of_doubles(0, 0), -1);
}
