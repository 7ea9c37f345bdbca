// In these fixtures, a comment lists the new text of each mutant on its line that no test detects.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define GAUGE_LIMIT 100
#define GAUGE_ENABLE (1U << 2)
#define GAUGE_MIN(a, b) ((a) < (b) ? (a) : (b))  // survives: <=
#define GAUGE_SET(target, bits) \
  do {                          \
    (target) |= (bits);         \
  } while (0)

typedef struct {
  volatile uint32_t control;
  volatile uint32_t data;
} GaugeRegisters;

typedef enum { GAUGE_LOW, GAUGE_GOOD, GAUGE_HIGH } GaugeLevel;

static inline int gauge_twice(int value) { return value * 2; }

void gauge_start(GaugeRegisters* registers);
GaugeLevel gauge_level(int value);
int gauge_sum(const int* values, unsigned count);
int gauge_capped(int value);
int gauge_square(unsigned index);
int gauge_first(const int* values);
int gauge_offset(void);
int gauge_sample(void);
int gauge_filtered(void);
void gauge_reset(void);
int gauge_count(void);
int gauge_mixed(int value);
void gauge_check(int value);
int gauge_spare(int value);
