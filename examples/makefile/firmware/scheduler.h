/* scheduler.h: a small preemptive scheduler. Tasks take turns of one millisecond. */
#ifndef SCHEDULER_H
#define SCHEDULER_H
#include <stddef.h>
#include <stdint.h>

/* `task` must never return. Tasks are numbered from 0. */
void scheduler_add_task(void (*task)(void), uint64_t* stack, size_t stack_bytes);

__attribute__((noreturn)) void scheduler_start(void);

unsigned scheduler_current_task(void);

#endif
