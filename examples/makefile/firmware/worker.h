/* worker.h: a task that does one job at a time for the others. */
#ifndef WORKER_H
#define WORKER_H

void worker_task(void);

void worker_start(void (*job)(void));
void worker_wait(void);

#endif
