#include "gauge.h"

static int sample(int channel) { return channel + 100; }
static int scaled(int raw, double factor) { return (int)(raw * factor); }

int gauge_level(void) {
  while (!gauge_is_ready()) gauge_pause(5);
  return scaled(sample(2), 0.5);
}
