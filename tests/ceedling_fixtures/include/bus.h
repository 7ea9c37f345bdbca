#ifndef BUS_H
#define BUS_H
#include <stddef.h>
#include <stdint.h>

#include "point.h"

typedef unsigned Channel;
typedef int* Handle;
typedef struct {
  int low;
  int high;
} Range;

void bus_open(void);
int bus_get(int address);
void bus_send(const uint16_t* words, size_t size);
void bus_fetch(int* value);
void bus_name(const char* name);
void bus_scale(float factor);
void bus_select(Channel channel);
void bus_use(Handle handle);
void bus_limit(Range range);
void bus_move(Point point);
void bus_on_error(void (*handler)(int), ...);
extern void bus_close(void);

static inline int bus_is_idle(void) { return 0; }
#endif
