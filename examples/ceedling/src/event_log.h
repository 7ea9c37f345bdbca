#ifndef EVENT_LOG_H
#define EVENT_LOG_H
#include <stdbool.h>
#include <stdint.h>

bool event_log_write(uint32_t slot, uint8_t code);

/* Returns -1 if the slot is damaged. */
int event_log_read(uint32_t slot);

#endif
