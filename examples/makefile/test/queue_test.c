/* These run on the PC and on the target. */
#include "queue.h"

#include <manx/test.h>

static Queue queue;

SETUP(queue) { queue.written = queue.taken = 0; }

TEST(queue, starts_empty) {
  uint8_t byte = 0;
  CHECK_FALSE(queue_take(&queue, &byte));
}

TEST(queue, refuses_more_than_it_holds) {
  for (int count = 0; count < QUEUE_CAPACITY; ++count) REQUIRE(queue_put(&queue, 1));
  CHECK_FALSE(queue_put(&queue, 2));
}

TEST_WITH(queue, gives_back, (uint8_t, sent)) {
  uint8_t received = 0;
  REQUIRE(queue_put(&queue, sent));
  REQUIRE(queue_take(&queue, &received));
  CHECK_EQ(received, sent);
}
CASE(queue, gives_back, 0xff);
