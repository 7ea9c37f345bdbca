#include "gauge.h"

#include <stdlib.h>

void gauge_start(GaugeRegisters* registers) {
  registers->data = 0;                          // survives: (void)0
  GAUGE_SET(registers->control, GAUGE_ENABLE);  // survives: (GAUGE_ENABLE + 1)
}

GaugeLevel gauge_level(int value) {
  if (value < 0) return GAUGE_LOW;
  if (value >  // survives: value >= GAUGE_LIMIT
      GAUGE_LIMIT) {
    return GAUGE_HIGH;
  }
  return GAUGE_GOOD;
}

int gauge_sum(const int* values, unsigned count) {
  int sum = 0;
  while (count != 0) {
    sum += *values & 0xff;
    count >>= 1;
  }
  return sum;
}

int gauge_capped(int value) { return GAUGE_MIN(value + 1, GAUGE_LIMIT); }

// Only the first test to call it fills the table, and it is not the test that checks the table.
int gauge_square(unsigned index) {
  static int squares[3];
  static bool is_filled;
  if (!is_filled) {  // survives: 1
    squares[2] = 4;
    is_filled = true;  // survives: (void)0 | false
  }
  return squares[index];
}

int gauge_first(const int* values) { return values == NULL ? -1 : *values; }

static int offset;

__attribute__((constructor)) static void calibrate(void) { offset = 7; }

int gauge_offset(void) { return offset; }

// The tests fake it, and its caller is in the same file.
int gauge_sample(void) { return 0; }  // unreached: 1

int gauge_filtered(void) { return gauge_sample() / 4; }

static int count;

// Only a test that follows another can notice that this does nothing.
void gauge_reset(void) { count = 0; }

int gauge_count(void) { return ++count; }

// These macros are not whole expressions, so no switch may go around them.
#define ONE_AND_TWO 1 + 2
#define TIMES_TWO(x) x * 2

int gauge_mixed(int value) { return value * ONE_AND_TWO + TIMES_TWO(value + 5); }  // survives: /

void gauge_check(int value) {
  if (value == 13) abort();
}

int gauge_spare(int value) {
#ifdef GAUGE_NEVER_DEFINED
  value += 2;
#endif
  return -value;  // unreached: -value + 1 | +value
}
