// rtos.h: what Manx asks of a kernel, so that it can wait for the tasks and timers that a test leaves behind.
//
// src/rtos/freertos.c has it for FreeRTOS. docs/rtos.md is the manual.
#ifndef MANX_RTOS_H
#define MANX_RTOS_H
#include <manx/detail/base.h>
#include <manx/detail/hooks.h>

// Stands at file scope, beside the functions below.
#define MANX_USE_RTOS MANX_USE_HOOK(tasks)

enum { MANX_RTOS_MAX_WAIT_MS = 4000 };

typedef struct {
  bool is_pending;        // a task or timer is ready, or waits for a time, and did not before the test
  unsigned long now_ms;   // from any start
  unsigned long wait_ms;  // the longest such wait that is at most MANX_RTOS_MAX_WAIT_MS, or 0
  bool is_as_before;      // the test has left no task either that waits without a time limit
} ManxRtosWork;

MANX_BEGIN_C

// Called before each test. It notes what is at work already.
void manx_rtos_begin(void);

// Called after each test, until nothing is pending. It blocks the test's task for a tick, and then looks.
// After a SKIP in another task it is called there, and must first stop the task that ran the test.
ManxRtosWork manx_rtos_sleep(void);

// Puts the kernel's clock forward at once, between two calls of manx_rtos_sleep. A kernel may lack it.
void manx_rtos_advance(unsigned ticks);

// Whether manx_main was called from a task. Only a processor on which no register tells calls it.
bool manx_rtos_is_in_task(void);

MANX_END_C
#endif
