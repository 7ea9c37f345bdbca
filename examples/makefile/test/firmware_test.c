/* These need the start-up code and the scheduler, so they run only on the target. */
#include <manx/test.h>

#include "queue.h"
#include "scheduler.h"
#include "worker.h"

static volatile uint32_t initialised[] = {0x11223344, 0x55667788, 0x99aabbcc};

TEST(start_up, copies_initialised_data) {
  CHECK_EQ(initialised[0], 0x11223344);
  CHECK_EQ(initialised[1], 0x55667788);
  CHECK_EQ(initialised[2], 0x99aabbcc);
}

static Queue between_tasks;
enum { BYTES_SENT = 3 * QUEUE_CAPACITY };

static void send_bytes(void) {
  for (uint8_t byte = 0; byte < BYTES_SENT;) byte += queue_put(&between_tasks, byte);
}

/* Neither task yields, so this ends only if they preempt each other. */
TEST(tasks, share_a_queue) {
  worker_start(send_bytes);
  for (int expected = 0; expected < BYTES_SENT; ++expected) {
    uint8_t byte = 0;
    while (!queue_take(&between_tasks, &byte)) {
    }
    CHECK_EQ(byte, expected);
  }
  worker_wait();
}

static void check_own_number(void) { CHECK_EQ(scheduler_current_task(), 1); }

TEST(tasks, can_check_too) {
  CHECK_EQ(scheduler_current_task(), 0);
  worker_start(check_own_number);
  worker_wait();
}

TEST(faults, are_caught_in_a_task) { CHECK_FAULTS(__builtin_trap()); }

TEST(faults, include_the_schedulers_assert) { CHECK_FAULTS(scheduler_add_task(NULL, NULL, 0)); }
