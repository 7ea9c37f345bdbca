#include "worker.h"

#include <stddef.h>

static void (*volatile waiting_job)(void);

void worker_task(void) {
  for (;;) {
    while (waiting_job == NULL) __asm__ volatile("wfi" ::: "memory");
    waiting_job();
    waiting_job = NULL;
  }
}

void worker_start(void (*job)(void)) { waiting_job = job; }

void worker_wait(void) {
  while (waiting_job != NULL) __asm__ volatile("wfi" ::: "memory");
}
