#include "queue.h"

bool queue_put(Queue* queue, uint8_t byte) {
  if (queue->written - queue->taken == QUEUE_CAPACITY) return false;
  queue->bytes[queue->written % QUEUE_CAPACITY] = byte;
  ++queue->written;
  return true;
}

bool queue_take(Queue* queue, uint8_t* byte) {
  if (queue->written == queue->taken) return false;
  *byte = queue->bytes[queue->taken % QUEUE_CAPACITY];
  ++queue->taken;
  return true;
}
