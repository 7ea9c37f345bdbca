/* main.c: the tests are one task among others. */
#include <manx/port.h>

#include "scheduler.h"
#include "worker.h"

static uint64_t test_stack[1024];
static uint64_t worker_stack[256];

int main(void) {
  scheduler_add_task(manx_main, test_stack, sizeof test_stack);
  scheduler_add_task(worker_task, worker_stack, sizeof worker_stack);
  scheduler_start();
}
