#include "poller.h"

#include "bus.h"

int poll_bus(void) { return bus_is_idle(); }
const char* poll_file(void) { return __FILE__; }
