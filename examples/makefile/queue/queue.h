/* queue.h: bytes from one writer to one reader, which may be different tasks. */
#ifndef QUEUE_H
#define QUEUE_H
#include <stdbool.h>
#include <stdint.h>

enum { QUEUE_CAPACITY = 8 };

typedef struct {
  volatile uint8_t bytes[QUEUE_CAPACITY];
  volatile unsigned written;
  volatile unsigned taken;
} Queue;

/* Each returns false, and does nothing, if it would have to wait. */
bool queue_put(Queue* queue, uint8_t byte);
bool queue_take(Queue* queue, uint8_t* byte);

#endif
